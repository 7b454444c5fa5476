"""The game's own processes."""

import os
import socket
from collections.abc import Sequence
from pathlib import Path

from .folder import DataFolder
from .places import ROOT
from .supervisor import Part

BACKGROUND = ("clock", "bulk", "chores")
# NumPy would start a thread for each core, for sums that the game never does.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}
# glibc would keep a heap for each thread, each as large as it ever was. They take turns anyway.
ONE_HEAP = {"MALLOC_ARENA_MAX": "1"}
# Celery warns of root once for each worker, because of pickled tasks. Ours are JSON.
QUIET_AS_ROOT = "ignore:You're running the worker with superuser privileges"


def web(number: int, listener: socket.socket, certificate: Sequence[Path], pool: int) -> Part:
    settings = {"JINTORI_ROLE": "web", "JINTORI_POOL": str(pool), **ONE_THREAD}
    return Part(
        f"web-{number}",
        ["python", "-m", "config.launcher.web", str(listener.fileno()), *certificate],
        options={"pass_fds": [listener.fileno()], "env": os.environ | settings},
    )


def workers(folder: DataFolder, play: range, of: int, *, background: bool) -> Part:
    """One part, which keeps these play workers running, and perhaps the workers for all else."""
    names = [*(f"play-{number}" for number in play), *(BACKGROUND if background else ())]
    settings = {"PYTHONWARNINGS": QUIET_AS_ROOT, **ONE_HEAP, **os.environ, **ONE_THREAD}
    return Part(
        "workers",
        ["python", "-m", "config.workers", folder.run, str(of), *names],
        grace_s=Part.grace_s + 2,
        # Celery imports from the current folder first, so that must be ours and not the host's.
        options={"cwd": ROOT, "env": settings},
    )
