"""Giving way to play when the cores are busy."""

import os
import time
from contextlib import suppress
from pathlib import Path

NICENESS = 10


def give_way(**_: object) -> None:
    """Lowers the priority of the calling thread, and of the threads and processes that it starts later."""
    os.nice(NICENESS)
    if os.getsid(0) == os.getpid():
        _lower_session()


def _lower_session() -> None:
    """Most kernels share the cores among sessions first, and the launcher gives each part its own.

    See "The autogroup feature" in sched(7). The kernel takes one such change in a tenth of a second.
    """
    with suppress(OSError):  # This kernel has no such groups, or this container may not change them.
        while True:
            with suppress(BlockingIOError):
                Path("/proc/self/autogroup").write_text(str(NICENESS))
                return
            time.sleep(0.1)
