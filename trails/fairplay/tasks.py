from celery import shared_task

from . import foundings, patrol, points, seasons


@shared_task
def read_fixes() -> None:
    patrol.patrol(seconds=25)


@shared_task
def read_points() -> None:
    points.read_points()
    foundings.read_foundings()


@shared_task
def end_seasons() -> None:
    seasons.end_seasons()
