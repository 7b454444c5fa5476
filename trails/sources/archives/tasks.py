from celery import shared_task

from trails.sources.recordings.importer import Importer

from .importing import play


@shared_task
def import_uploads() -> None:
    """An importer of their own, so that today's run never waits behind its player's lifetime."""
    Importer(play, atlases=True).see_through()
