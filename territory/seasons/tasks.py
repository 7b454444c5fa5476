from celery import shared_task

from . import fading, past_maps


@shared_task
def fade() -> None:
    fading.queue_fading()


@shared_task
def draw_maps() -> None:
    past_maps.draw_maps(seconds=8)
