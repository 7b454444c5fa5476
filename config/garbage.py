"""Python's collector, set for a process that serves for weeks."""

import gc


def collect_seldom(**_: object) -> None:
    """Call once everything is loaded. By default all sockets and maps are scanned every few seconds."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)
