"""Celery's tasks. Each takes ids and calls one function."""

from random import Random

from celery import shared_task

from territory.clock import every

from . import intake, standing
from .bots import troupe


@every(1)
def settle_waiting() -> None:
    intake.settle_waiting()


@every(3600)
def note_walkers() -> None:
    standing.note_walkers()


@shared_task
def move_bots(world_id: int, district: str, lat: float, lng: float) -> None:
    troupe.move_bots(world_id, district, (lat, lng), Random())
