"""The Celery workers beside play: `python -m config.workers clock`, `… bulk` and `… chores`.

The clock and the chores have threads for each of their queues. A process for every queue would hold
another copy of the program in memory, nearly always idle.
"""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from threading import Thread
from typing import Any

from celery.beat import Scheduler, Service
from celery.concurrency.base import BasePool, apply_target
from celery.signals import worker_init, worker_ready
from django.conf import settings

from config.celery import app
from config.garbage import collect_seldom
from config.lib.priority import give_way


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
        if name in settings.CELERY_BEAT_SCHEDULE:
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


def _keep_time() -> None:
    try:
        Service(app, scheduler_cls=Scheduler).start()
    finally:
        os._exit(1)  # so that the launcher starts the clock again


def _start_beat(**_: Any) -> None:
    Thread(target=_keep_time, name="beat", daemon=True).start()


def work(process: str) -> None:
    if process == "clock":
        worker_ready.connect(_start_beat)
    else:
        worker_init.connect(give_way)  # once all is loaded, so that a busy machine still starts it quickly
    if process == "bulk":
        # Forks, since a command may hang or kill its process. They share memory that the collector leaves.
        queues = [settings.BULK]
        worker_init.connect(collect_seldom)
        app.conf.update(worker_concurrency=settings.BULK_PROCESSES, worker_proc_alive_timeout=60)
    else:
        queues = list(settings.QUEUE_THREADS[process])
        # With a limit on tasks in hand, one full queue would keep the worker from reading the others.
        app.conf.update(worker_pool=ThreadsByQueue, worker_prefetch_multiplier=0)
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", f"--queues={','.join(queues)}", f"--hostname={process}@%h", *alone])


if __name__ == "__main__":
    work(sys.argv[1])
