from threading import Lock

from celery import shared_task

from . import delivery

# A push service that hangs must not take every thread of the worker.
_delivering = Lock()


@shared_task
def deliver() -> None:
    if _delivering.acquire(blocking=False):
        try:
            delivery.deliver(seconds=30)
        finally:
            _delivering.release()
