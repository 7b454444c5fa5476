"""What the launcher tells the host. Standard output is kept for a command's answer."""

import sys
from contextlib import suppress

SHOWN_LINES = 20


class Failure(Exception):
    """Something that the host must put right. The message says what, and is shown with no traceback."""


def say(message: str) -> None:
    with suppress(OSError):  # A full disk under the log must not stop the server.
        print(message, file=sys.stderr, flush=True)


def last_lines(output: str) -> str:
    return "\n".join(f"  | {line}" for line in output.strip().splitlines()[-SHOWN_LINES:])
