from territory.clock import every

from . import patrol


@every(30)
def read_fixes() -> None:
    patrol.patrol(seconds=10)
