"""Keeps workers running: `python -m config.workers PID_FOLDER PLAY_WORKERS_IN_ALL play-0 clock …`.

The game is loaded once and each worker is a fork, so they share its memory and start again at once.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from config.celery import app
from config.garbage import collect_seldom
from config.launcher.children import end_with_parent
from config.launcher.cli import STOP_SIGNALS, unwind_on_signals
from config.launcher.supervisor import Part, Supervisor


class Fork:
    """As much of `subprocess.Popen` as the supervisor uses."""

    def __init__(self, name: str, work: Callable[[], None]) -> None:
        self._process = multiprocessing.get_context("fork").Process(target=_become, args=[name, work])
        self._process.start()
        self.pid = self._process.pid or 0

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self, timeout: float | None = None) -> int:
        self._process.join(timeout)
        if (status := self.poll()) is None:
            raise subprocess.TimeoutExpired(self._process.name, timeout or 0)
        return status

    def send_signal(self, sig: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, sig)


def _become(name: str, work: Callable[[], None]) -> None:
    end_with_parent(signal.SIGKILL)
    os.setsid()
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    Path("/proc/self/comm").write_text(name)  # what `top` shows
    work()


@dataclass(kw_only=True)
class Worker(Part):
    work: Callable[[], None]

    def launch(self) -> Fork:
        return Fork(self.name, self.work)


def supervise(pid_folder: str, of: str, *names: str) -> None:
    app.loader.import_default_modules()
    from .kinds import work  # It needs the models, which are loaded only now.

    collect_seldom()  # A collection would write to every object, and so copy the shared memory.
    unwind_on_signals()
    with suppress(KeyboardInterrupt), Supervisor(Path(pid_folder)) as supervisor:
        supervisor.start(Worker(name, [], work=partial(work, name, int(of))) for name in names)
        supervisor.watch()


if __name__ == "__main__":
    supervise(*sys.argv[1:])
