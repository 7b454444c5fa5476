"""Noticing a command that kills its worker, where no exception can be caught.

A mark is left in the broker before play and removed after it, so one that is found stands for a death.
If the broker loses the marks, the command only gets more tries.
"""

import faulthandler
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from config.lib.broker import BROKER_ERRORS, broker

from .waiting import Queued

# One death is more likely a host's `kill` or a full memory than the fault of a command.
CRASHES_BEFORE_SPLITTING = 2
CRASHES_ALONE = 3
MAX_SECONDS = 300


@contextmanager
def marked(first: Queued, how: str) -> Iterator[int]:
    """Gives the number of workers that have died on a batch that began with this command, played so."""
    key, crashes = f"playing:{first.id}:{how}", 0
    with suppress(*BROKER_ERRORS), broker().pipeline(transaction=False) as pipeline:
        pipeline.incr(key)
        pipeline.expire(key, 86_400)
        crashes = pipeline.execute()[0] - 1
    try:
        yield crashes
    finally:
        with suppress(*BROKER_ERRORS):
            broker().delete(key)


@contextmanager
def time_limit() -> Iterator[None]:
    """Ends the process if play hangs, with a traceback that says where. That counts as a death."""
    faulthandler.dump_traceback_later(MAX_SECONDS, exit=True, file=2)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()
