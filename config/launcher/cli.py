"""The entry point of `./run` and of the installed `jintori`."""

import platform
import signal
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import NoReturn

from . import arguments, backup, checks, manage, serve, testing
from .console import Failure

COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "server": serve.server,
    "web": serve.web,
    "worker": serve.worker,
    "manage": manage.manage,
    "referee": manage.referee,
    "backup": backup.backup,
    "restore": backup.restore,
    "test": testing.test,
    "lint": checks.lint,
    "bench": checks.bench,
}
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def main() -> NoReturn:
    options = arguments.parse(sys.argv[1:])
    if platform.system() != "Linux":  # The launcher needs its /proc and its prctl.
        sys.exit("Jintori runs only on Linux. On this computer, run it in a Linux virtual machine.")
    unwind_on_signals()
    try:
        sys.exit(COMMANDS[options.command](options))
    except (Failure, OSError) as failure:
        sys.exit(str(failure))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def unwind_on_signals() -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, _stop)


def _stop(*_: object) -> NoReturn:
    """Unwind through every `with`. A second signal must not cut that short."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt
