"""Python's collector, set for a process that serves for weeks."""

import atexit
import gc

SELDOM = (50_000, 20, 20)


def load_quickly() -> None:
    """Call before the apps load. They are no garbage, yet would be scanned over and over, and at exit."""
    gc.set_threshold(*SELDOM)
    atexit.register(gc.freeze)


def collect_seldom(**_: object) -> None:
    """Call once everything is loaded. By default all sockets and maps are scanned every few seconds."""
    gc.freeze()
    gc.set_threshold(*SELDOM)
