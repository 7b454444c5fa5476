"""A server whose clock is set back, so that the trails and uploads of an old backup are as fresh as ever."""

import os
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from config.settings import *  # noqa: F403

_behind = timedelta(seconds=float(os.environ["CLOCK_BEHIND_S"]))


def now():
    return datetime.now(UTC) - _behind


timezone.now = now
