"""Reading the fixes that the page and the API send."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from config.lib.refusals import Refusal
from territory.rules.walking import Fix

# The year 1970 to the year 9000: later code may add to a time without leaving the calendar.
_LATEST = 2.2e11


def number(data: dict[str, Any], name: str, low: float, high: float) -> float:
    value: Any = data.get(name)
    if type(value) not in (float, int) or not low <= value <= high:
        message = _("%(name)s must be a number from %(low)s to %(high)s.")
        raise Refusal("invalid", message % {"name": name, "low": low, "high": high}, status=400)
    return float(value)


def _time(value: Any) -> float:
    try:
        time = datetime.fromisoformat(value)
        if time.tzinfo and 0 <= (seconds := time.timestamp()) <= _LATEST:
            return seconds
    except (TypeError, ValueError):
        pass
    message = _("time must be an ISO 8601 time with an offset, such as 2026-05-04T08:00:00Z.")
    raise Refusal("invalid", message, status=400)


def read_fixes(body: Any, most: int, source: str) -> list[Fix]:
    """All the fixes of a body, or a refusal that names the first faulty one."""
    listed = body.get("fixes") if isinstance(body, dict) else None
    if not isinstance(listed, list) or not all(isinstance(one, dict) for one in listed):
        raise Refusal("invalid", _("fixes must be a list of objects with lat, lng and time."), status=400)
    if len(listed) > most:
        raise Refusal(
            "too_many_fixes", _("Send at most %(most)d fixes at once.") % {"most": most}, status=400
        )
    fixes = []
    for index, one in enumerate(listed):
        try:
            lat, lng = number(one, "lat", -90, 90), number(one, "lng", -180, 180)
            accuracy = None if one.get("accuracy") is None else number(one, "accuracy", 0, 40_000_000)
            fixes.append(
                Fix(lat, lng, _time(one.get("time")), accuracy, source, mock=one.get("mock") is True)
            )
        except Refusal as fault:
            raise Refusal(fault.reason, f"fixes[{index}]: {fault.message}", status=400) from None
    return fixes
