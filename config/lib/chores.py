"""Recurring work that goes through many things."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)


@contextmanager
def apart(work: str, number: int) -> Iterator[None]:
    """A failure with one thing holds up none of the others, and is met again at the next run."""
    try:
        yield
    except Exception as error:
        # The error's text may quote a position.
        logger.error("%s %d failed: %s", work, number, type(error).__name__)
