"""The time, in seconds as the rules count it."""

from datetime import UTC, datetime

from django.utils import timezone


def now() -> float:
    return timezone.now().timestamp()


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
