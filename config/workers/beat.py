"""Sending the recurring tasks. Every machine's clock does, so that any of them may be lost."""

import os
import time
from contextlib import suppress
from datetime import UTC, datetime
from threading import Thread
from typing import Any

from celery.beat import ScheduleEntry, Scheduler, Service
from celery.schedules import schedule
from django.conf import settings

from config.celery import app
from config.lib.broker import BROKER_ERRORS, first_within


def _steady_now() -> datetime:
    """By the time of day, a clock that is set back an hour would send nothing for an hour."""
    return datetime.fromtimestamp(time.monotonic(), UTC)


class SharedScheduler(Scheduler):
    def setup_schedule(self) -> None:
        for task, seconds in settings.RECURRING_TASKS.items():
            # A run that is missed is not made up.
            self.add(
                name=task,
                task=task,
                schedule=schedule(seconds, nowfun=_steady_now),
                options={"expires": seconds},
            )

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        """The first clock to come to a task sends it."""
        seconds = settings.RECURRING_TASKS[str(entry.name)]
        with suppress(*BROKER_ERRORS):
            if first_within(f"beat:{entry.name}", 0.9 * seconds):
                super().apply_entry(entry, producer)


def _keep_time() -> None:
    try:
        Service(app, scheduler_cls=SharedScheduler).start()
    finally:
        os._exit(1)  # so that the clock is started again


def start_beat(**_: Any) -> None:
    Thread(target=_keep_time, name="beat", daemon=True).start()
