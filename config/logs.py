"""Logs that hold no positions and no tokens."""

import logging
import traceback
from typing import Any


class PrivateFormatter(logging.Formatter):
    """Says where an error arose and of what type, but not its text, which may quote a row or a position."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        # A request's path may hold a token or a map tile, and Celery quotes the error in its message.
        if record.name == "django.request":
            match = getattr(getattr(record, "request", None), "resolver_match", None)
            record.msg, record.args = "Error in %s", (match.route if match else "a request",)
        elif record.name == "celery.app.trace" and isinstance(record.args, dict):
            record.msg, record.args = "Error in %s", (record.args.get("name"),)
        return super().format(record)

    def formatException(self, ei: Any) -> str:
        kind, _, trace = ei
        return f"{''.join(traceback.format_tb(trace))}{kind.__module__}.{kind.__qualname__}"
