"""Whether the server can play."""

import time
from contextlib import suppress

from celery import current_app
from django.conf import settings
from django.db import Error
from redis import Redis

from config.lib.broker import BROKER_ERRORS, broker, first_within
from config.lib.sql import query

from .waking import SPARE_QUEUE


def note_answer(queue: str) -> None:
    broker().set(f"answered:{queue}", 1, ex=3)


def keep_answering_for_bulk() -> None:
    """For a thread beside the bulk workers, since a question in their queue would wait for long commands."""
    own = Redis.from_url(settings.REDIS_URL, socket_timeout=2)  # A fork must not inherit one that is in use.
    while True:
        with suppress(*BROKER_ERRORS):
            own.set(f"answered:{settings.BULK}", 1, ex=10)
        time.sleep(0.5)


def silent_part(patience: float = 2) -> str | None:
    """The first of database, broker and workers that does not answer."""
    try:
        query("SELECT 1")
    except Error:
        return "database"
    # Any play worker will do, since each stands in for the others.
    queues = [SPARE_QUEUE, settings.PROMPT, settings.HEALTH, settings.BULK]
    deadline = time.monotonic() + patience
    try:
        while silent := [queue for queue in queues if not broker().exists(f"answered:{queue}")]:
            if time.monotonic() > deadline:
                return "worker"
            for queue in silent:
                if queue != settings.BULK and first_within(f"asked:{queue}", 1):
                    current_app.send_task(
                        "territory.tasks.answer", [queue], queue=queue, expires=5, retry=False
                    )
            time.sleep(0.02)
    except BROKER_ERRORS:
        return "broker"
    return None
