"""Child processes, none of which outlives the launcher."""

import ctypes
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .console import Failure, last_lines

Command = Sequence[str | Path]

PR_SET_PDEATHSIG = 1
_LIBC = ctypes.CDLL(None)


def spawn(command: Command, orphan_signal: int = signal.SIGKILL, **options: Any) -> subprocess.Popen[Any]:
    return subprocess.Popen(command, preexec_fn=lambda: end_with_parent(orphan_signal), **options)


def end_with_parent(orphan_signal: int) -> None:
    """The kernel sends this process that signal when its parent dies, even by SIGKILL."""
    _LIBC.prctl(PR_SET_PDEATHSIG, orphan_signal)


def output_of(command: Command, failure: str, **options: Any) -> str:
    """Run a step of set-up, whose chatter is shown only if it fails."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with spawn(command, text=True, errors="replace", **streams | options) as child:
        try:
            output, _ = child.communicate()
        finally:
            child.kill()
    if child.returncode:
        raise Failure(f"{failure}\n{last_lines(output)}")
    return str(output)
