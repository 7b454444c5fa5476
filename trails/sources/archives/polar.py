"""A training session as Polar's export has it, in the older JSON or the newer."""

import json
from collections.abc import Collection, Iterator
from datetime import UTC, datetime, timedelta
from typing import IO, Any

from django.utils.translation import gettext as _

from trails.sources.recordings.readers.files import refusal_of
from trails.sources.recordings.readers.limits import Unusable, too_many_points
from trails.sources.recordings.readers.recording import Reading, Recording
from trails.sources.recordings.readers.sports import HIKE, OTHER, RIDE, RUN, WALK, check_sport, sport_named
from trails.sources.recordings.readers.tidying import tidy

# JSON is parsed whole, at many times its size. An hour with every sensor has about 100,000 values.
MAX_VALUES = 2_000_000
STEP = 8_192
# What a file of another shape raises.
FAULTS = ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError
# The newer form gives only a number of Polar's own.
SPORTS = {
    str(number): sport
    for sport, numbers in {
        RUN: (1, 4, 19, 27, 36, 84, 92),
        WALK: (3, 9),
        HIKE: (11, 116),
        RIDE: (2, 5, 38, 86),
        # On snow, skates or a horse, and on water.
        OTHER: (6, 7, 22, 24, 25, 59, 60, 85, 87, 112, 113, 10, 28, 29, 30, 53, 54, 8, 23, 88, 95, 96, 105),
    }.items()
    for number in numbers
}


def read_polar(file: IO[bytes], sports: Collection[str]) -> Reading[Recording]:
    """Of a session with several sports, only the exercises of these are read."""
    text, recording, unwanted = file.read(), Recording("polar"), ""
    if sum(map(text.count, b",[{")) > MAX_VALUES:
        raise too_many_points()
    try:
        session = json.loads(text)
        for exercise in session["exercises"]:
            sport = _sport(exercise.get("sport") or session.get("sport"))
            if sport and sport not in sports:
                unwanted = sport
                continue
            recording.pause()
            for count, (point, time) in enumerate(_timed(session | exercise)):
                recording.add(_number(point.get("latitude")), _number(point.get("longitude")), time, None)
                if not count % STEP:
                    yield 0
    except FAULTS:
        raise Unusable("damaged", _("This is not a training session as Polar exports it.")) from None
    if not recording.positions:
        check_sport(unwanted, sports)
    tidy(recording)
    if refusal := refusal_of(recording):
        raise refusal
    return recording


def _sport(said: Any) -> str:
    """The atlas's page sends the number without its wrapping."""
    name = str(said.get("id") if isinstance(said, dict) else said)
    return SPORTS.get(name) or sport_named(name)


def _timed(exercise: dict[str, Any]) -> Iterator[tuple[dict[str, Any], float | None]]:
    names = "timezoneOffset", "timezoneOffsetMinutes", "timeZoneOffset"
    minutes = next((exercise[name] for name in names if exercise.get(name) is not None), 0)
    offset = timedelta(minutes=minutes)
    for point in (exercise.get("samples") or {}).get("recordedRoute") or ():
        yield point, _time(point.get("dateTime"), offset)
    route = (exercise.get("routes") or {}).get("route") or {}
    start = _time(route.get("startTime") or exercise.get("startTime"), offset)
    for point in route.get("wayPoints") or ():
        elapsed = _number(point.get("elapsedMillis", 0))
        yield point, None if start is None or elapsed is None else start + elapsed / 1000


def _number(value: Any) -> float | None:
    """A missing value is the text NaN."""
    return float(value) if isinstance(value, int | float) else None


def _time(text: Any, offset: timedelta) -> float | None:
    try:
        moment = datetime.fromisoformat(text)
    except (TypeError, ValueError):
        return None
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC) - offset).timestamp()
