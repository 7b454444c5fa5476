from celery import shared_task

from . import joining, worlds


@shared_task
def bring_in() -> None:
    joining.bring_in()


@shared_task
def delete_closed() -> None:
    worlds.delete_closed()
