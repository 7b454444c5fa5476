"""Long work that only one worker should do at a time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from .broker import BROKER_ERRORS, broker

SECONDS = 30.0


@contextmanager
def leased(name: str) -> Iterator[bool]:
    """Gives whether the work is the caller's. The lease lasts as long as the work, or `SECONDS` past a death.

    It lives in the broker and may be lost with it, so the work must come to no harm if two do it at once.
    """
    lease, ended = broker().lock(f"lease:{name}", SECONDS, blocking=False, thread_local=False), Event()
    if not lease.acquire():
        yield False
        return

    def renew() -> None:
        while not ended.wait(SECONDS / 3):
            with suppress(*BROKER_ERRORS):
                lease.reacquire()

    Thread(target=renew, name=f"lease:{name}", daemon=True).start()
    try:
        yield True
    finally:
        ended.set()
        with suppress(*BROKER_ERRORS):
            lease.release()
