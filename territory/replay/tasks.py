"""Celery's tasks. Each takes ids and calls one function."""

from territory.clock import every

from .checkpoints import checkpoint_if_due


@every(3600)
def checkpoint() -> None:
    """Asked every hour, since the clock's own count starts again with the server."""
    checkpoint_if_due()
