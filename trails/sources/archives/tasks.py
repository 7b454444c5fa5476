from celery import shared_task

from trails.sources.recordings.turns import Turns

from .importing import play


@shared_task
def import_uploads() -> None:
    """Turns of their own, so that today's run never waits behind its player's lifetime."""
    Turns(play, atlases=True).see_through()
