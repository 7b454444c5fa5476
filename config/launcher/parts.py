"""The game's own processes."""

import os
import socket
from collections.abc import Sequence
from pathlib import Path

from .folder import DataFolder
from .prepare import MANAGE
from .supervisor import Part

CELERY = ["python", "-m", "celery", "--quiet", "--app", "config"]


def web(number: int, listener: socket.socket, certificate: Sequence[Path]) -> Part:
    return Part(
        f"web-{number}",
        ["python", "-m", "config.launcher.web", str(listener.fileno()), *certificate],
        options={"pass_fds": [listener.fileno()], "env": os.environ | {"JINTORI_ROLE": "web"}},
    )


def play(number: int, of: int) -> Part:
    return Part(f"play-{number}", [*MANAGE, "play_shards", "--worker", str(number), "--of", str(of)])


def chores() -> Part:
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    pool = ["--pool", "threads", "--concurrency", "4"]
    return Part("chores", [*CELERY, "worker", "--queues", "chores", "--hostname", "chores@%h", *pool, *alone])


def clock(folder: DataFolder) -> Part:
    # It holds no work, and would sleep through a polite request to stop.
    return Part("clock", [*CELERY, "beat", "--schedule", folder.run / "beat"], grace_s=0.5)
