"""The time, and chores that recur."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from celery import current_app, shared_task
from django.utils import timezone


def now() -> float:
    return timezone.now().timestamp()


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def every(seconds: float) -> Callable[[Callable[[], Any]], Any]:
    """Makes a function a Celery task that the clock sends that often. A run that is missed is not made up."""

    def schedule(function: Callable[[], Any]) -> Any:
        name = f"{function.__module__}.{function.__name__}"
        entry = {"task": name, "schedule": seconds, "options": {"expires": seconds}}
        current_app.conf.beat_schedule[name] = entry
        return shared_task(name=name)(function)

    return schedule
