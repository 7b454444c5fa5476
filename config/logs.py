"""Logs that hold no positions and no tokens."""

import logging
import traceback
from typing import Any


def is_news(record: logging.LogRecord) -> bool:
    """A 503 is an answer, given on purpose, and comes by the thousand when it comes at all."""
    return getattr(record, "status_code", None) != 503


class PrivateFormatter(logging.Formatter):
    """Says where an error arose and of what type, but not its text, which may quote a row or a position."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        # A request's path may hold a token or a map tile, and Celery quotes the error in its message.
        if hasattr(record, "request"):
            match = getattr(record.request, "resolver_match", None)
            route = f"/{match.route}" if match else "an unknown route"
            record.msg, record.args = "Status %s from %s", (getattr(record, "status_code", "?"), route)
        elif record.name == "celery.app.trace" and isinstance(record.args, dict):
            record.msg, record.args = "Error in %s", (record.args.get("name"),)
        return super().format(record)

    def formatException(self, ei: Any) -> str:
        kind, _, trace = ei
        return f"{''.join(traceback.format_tb(trace))}{kind.__module__}.{kind.__qualname__}"
