from territory.clock import every

from . import foundings, patrol, points, seasons


@every(30)
def read_fixes() -> None:
    patrol.patrol(seconds=10)


@every(600)
def read_points() -> None:
    points.read_points()
    foundings.read_foundings()


@every(5)
def end_seasons() -> None:
    seasons.end_seasons()
