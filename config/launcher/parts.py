"""The game's own processes."""

import os
import socket
from collections.abc import Sequence
from pathlib import Path

from .children import Command
from .places import ROOT
from .prepare import MANAGE
from .supervisor import Part

WORKERS = ["python", "-m", "config.workers"]
# Celery warns of root once for each worker, because of pickled tasks. Ours are JSON.
QUIET_AS_ROOT = "ignore:You're running the worker with superuser privileges"


def web(number: int, listener: socket.socket, certificate: Sequence[Path], pool: int) -> Part:
    settings = {"JINTORI_ROLE": "web", "JINTORI_POOL": str(pool)}
    return Part(
        f"web-{number}",
        ["python", "-m", "config.launcher.web", str(listener.fileno()), *certificate],
        options={"pass_fds": [listener.fileno()], "env": os.environ | settings},
    )


def play(number: int, of: int) -> Part:
    return _celery(f"play-{number}", [*MANAGE, "play_shards", "--worker", str(number), "--of", str(of)])


def beside_play() -> list[Part]:
    return [_celery(name, [*WORKERS, name]) for name in ("clock", "bulk", "chores")]


def _celery(name: str, command: Command) -> Part:
    """Celery imports from the current folder first, so that must be ours and not the host's."""
    return Part(name, command, options={"cwd": ROOT, "env": {"PYTHONWARNINGS": QUIET_AS_ROOT, **os.environ}})
