"""Threads for each of a worker's queues. A process for every queue would nearly always be idle."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from typing import Any

from celery.concurrency.base import BasePool, apply_target
from django.conf import settings


class ThreadsByQueue(BasePool):
    """A Celery pool in which a task waits only for those of its own queue.

    A recurring task is dropped while its last run waits or works, so it never takes two threads.
    """

    signal_safe = False

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._threads = {
            queue: ThreadPoolExecutor(count, queue)
            for queues in settings.QUEUE_THREADS.values()
            for queue, count in queues.items()
        }
        self._under_way: set[str] = set()

    def on_apply(self, target: Callable[..., Any], args: Any, kwargs: Any, **options: Any) -> None:
        name, _id, request = args[:3]

        def finish(wanted: bool) -> None:
            apply_target(target if wanted else _skip, args, kwargs, **options)

        def run() -> None:
            try:
                finish(wanted=not _has_expired(request))
            finally:
                self._under_way.discard(name)

        if name in self._under_way:
            return finish(wanted=False)
        if name in settings.RECURRING_TASKS:
            self._under_way.add(name)
        self._threads[request["delivery_info"]["routing_key"]].submit(run)

    def on_stop(self) -> None:
        """What has not begun was not acknowledged, so Celery gives it back to the broker."""
        for wait in False, True:
            for threads in self._threads.values():
                threads.shutdown(wait, cancel_futures=True)


def _skip(*_: Any) -> tuple[bool, None, float]:
    """What a task gives that did not fail, returned nothing and took no time."""
    return False, None, 0.0


def _has_expired(request: dict[str, Any]) -> bool:
    """Celery checks this only when it receives a task."""
    expires = request.get("expires")
    return expires is not None and datetime.fromisoformat(expires) < datetime.now(UTC)
