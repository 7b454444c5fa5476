"""File locks. The kernel frees them when their holder dies, so none is ever stale."""

import fcntl
from pathlib import Path

from .console import say


class Lock:
    def __init__(self, path: Path) -> None:
        self._file = path.open("a")

    def attempt(self) -> bool:
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def take(self, waiting_for: str) -> None:
        if not self.attempt():
            say(f"Waiting for {waiting_for}…")
            fcntl.flock(self._file, fcntl.LOCK_EX)

    def share(self) -> None:
        fcntl.flock(self._file, fcntl.LOCK_SH)

    def release(self) -> None:
        fcntl.flock(self._file, fcntl.LOCK_UN)

    def __enter__(self) -> "Lock":
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()
