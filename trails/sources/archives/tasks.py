from celery import shared_task

from trails.sources.recordings.turns import Turns

from .importing import play

# Turns of their own, so that today's run never waits behind its player's lifetime.
IMPORTS = Turns(play, atlases=True)


@shared_task
def import_uploads() -> None:
    IMPORTS.work()
