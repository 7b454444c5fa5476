from territory.clock import every

from . import edits, reports


@every(3600)
def forget_old_positions() -> None:
    reports.forget_old_tracks()
    edits.forget_old_trails()
