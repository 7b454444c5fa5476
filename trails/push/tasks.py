from threading import Lock

from territory.clock import every

from . import delivery

# A push service that hangs must not take every thread of the worker.
_delivering = Lock()


@every(3)
def deliver() -> None:
    if _delivering.acquire(blocking=False):
        try:
            delivery.deliver(seconds=30)
        finally:
            _delivering.release()
