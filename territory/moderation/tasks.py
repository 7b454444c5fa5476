from territory.clock import every

from . import reports


@every(3600)
def forget_old_tracks() -> None:
    reports.forget_old_tracks()
