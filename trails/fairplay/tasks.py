from territory.clock import every

from . import flags, patrol


@every(30)
def read_fixes() -> None:
    patrol.patrol(seconds=10)


@every(3600)
def forget_old_tracks() -> None:
    flags.forget_old_tracks()
