"""Keeps the parts of a server running, and stops them in order."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from .children import Command, spawn
from .console import Failure, last_lines, say

TICK_S = 0.05
FIRST_PAUSE_S = 0.2
LONGEST_PAUSE_S = 10.0
STEADY_S = 10.0  # A part that ran this long is not in a crash loop.
FAILED_STARTS = 4


class Process(Protocol):
    pid: int

    def poll(self) -> int | None: ...
    def wait(self, timeout: float | None = None) -> int: ...
    def send_signal(self, sig: int) -> None: ...


@dataclass
class Part:
    name: str
    command: Command
    stop_signal: int = signal.SIGTERM
    orphan_signal: int = signal.SIGKILL
    grace_s: float = 8.0
    log: Path | None = None  # None: the launcher's standard error
    options: dict[str, Any] = field(default_factory=dict)

    def launch(self) -> Process:
        with ExitStack() as files:
            output = files.enter_context(self.log.open("a")) if self.log else sys.stderr
            # In a session of its own, a part misses the terminal's Ctrl-C and is stopped in its turn.
            return spawn(
                self.command,
                self.orphan_signal,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                **self.options,
            )


class Running:
    """One part, across its restarts."""

    def __init__(self, part: Part, pid_file: Path) -> None:
        self.part = part
        self.pid_file = pid_file
        self.crashes = 0
        self.start()

    def start(self) -> None:
        self.process = self.part.launch()
        self.started = time.monotonic()
        self.restart_at: float | None = None
        draft = self.pid_file.with_suffix(".new")
        with suppress(OSError):  # On a full disk the part runs without one.
            draft.write_text(f"{self.process.pid}\n")
            draft.replace(self.pid_file)

    def tend(self) -> None:
        now = time.monotonic()
        if self.restart_at is not None:
            if now >= self.restart_at:
                self.start()
        elif (status := self.process.poll()) is not None:
            self.pid_file.unlink(missing_ok=True)
            # A part killed from outside has not failed by itself, so it is brought back at once.
            steady = now - self.started > STEADY_S or status == -signal.SIGKILL
            self.crashes = 0 if steady else self.crashes + 1
            pause = min(FIRST_PAUSE_S * 2 ** min(self.crashes, 10), LONGEST_PAUSE_S)
            self.restart_at = now + pause
            how = f"by signal {-status}" if status < 0 else f"with status {status}"
            say(f"{self.part.name} ended {how}; starting it again in {pause:.1f} s.")

    def await_end(self, asked_at: float) -> None:
        try:
            self.process.wait(asked_at + self.part.grace_s - time.monotonic())
        except subprocess.TimeoutExpired:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        self.pid_file.unlink(missing_ok=True)


class Supervisor:
    def __init__(self, pid_folder: Path) -> None:
        self._pid_folder = pid_folder
        self._stages: list[list[Running]] = []

    def start(self, parts: Iterable[Part]) -> None:
        """Parts started together stop together, and before those that were started earlier."""
        self._stages.append(stage := [])
        for part in parts:
            stage.append(Running(part, self._pid_folder / f"{part.name}.pid"))

    def await_ready(self, ready: Callable[[], bool], timeout_s: float = float("inf")) -> bool:
        """While starting up, a part that keeps failing is a fault for the host to see."""
        deadline = time.monotonic() + timeout_s
        while not ready():
            if time.monotonic() > deadline:
                return False
            for running in self._tend():
                if running.crashes >= FAILED_STARTS:
                    log = running.part.log
                    why = (
                        f"From {log}:\n{last_lines(log.read_text(errors='replace'))}" if log else "See above."
                    )
                    raise Failure(f"{running.part.name} does not start. {why}")
        return True

    def watch(self, until: Callable[[], bool] = lambda: False) -> None:
        while not until():
            self._tend()

    def run_beside(self, command: Command, **options: Any) -> int:
        """Run a command on the host's terminal while the parts are tended, and give its exit status."""
        with spawn(command, signal.SIGTERM, **options) as child:
            # Ctrl-C reaches the command too, and a shell or pytest has its own use for it.
            interrupt = signal.signal(signal.SIGINT, lambda *_: _pass_on_interrupt(child))
            try:
                self.watch(until=lambda: child.poll() is not None)
            finally:
                child.terminate()
                signal.signal(signal.SIGINT, interrupt)
        return child.returncode if child.returncode >= 0 else 128 - child.returncode

    def _tend(self) -> list[Running]:
        time.sleep(TICK_S)
        everything = [running for stage in self._stages for running in stage]
        for running in everything:
            running.tend()
        return everything

    def __enter__(self) -> "Supervisor":
        return self

    def __exit__(self, *error: object) -> None:
        for stage in reversed(self._stages):
            asked_at = time.monotonic()
            for running in stage:
                running.process.send_signal(running.part.stop_signal)
            for running in stage:
                running.await_end(asked_at)


def _pass_on_interrupt(child: subprocess.Popen[Any]) -> None:
    """A terminal signals the whole foreground group; `kill -INT` signals the launcher alone."""
    if not os.isatty(0):
        child.send_signal(signal.SIGINT)
