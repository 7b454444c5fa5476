"""What tracker apps send, as positions. Nothing here raises: what cannot be used is named instead."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from math import isfinite
from typing import Any
from urllib.parse import parse_qsl

from territory.rules.walking import Fix
from trails.sources.recordings.readers.recording import on_the_globe

PATIENCE_S = 60.0
# GPSLogger tries a position for the last time after 210 s, and sends newer ones meanwhile.
GPSLOGGER_PATIENCE_S = 220.0
MAX_FIXES = 5_000
# As seconds this is the year 5138, as milliseconds 1973.
MILLISECONDS_FROM = 1e11
LAST_TIME = 4e9


@dataclass
class Message:
    """One request. `ids` are the places in it where an app may have put the device's token."""

    now: float
    ids: list[str] = field(default_factory=list)
    fixes: list[Fix] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    patience: float = PATIENCE_S

    def skip(self, reason: str) -> None:
        self.skipped[reason] += 1

    def add(self, lat: object, lng: object, time: object, accuracy: object, mock: object = None) -> None:
        north, east, radius = _number(lat), _number(lng), _number(accuracy)
        moment = self.now if time in (None, "") else _time(time)
        if lat in (None, "") and lng in (None, ""):
            self.skip("no_position")
        elif north is None or east is None or not on_the_globe(north, east):
            self.skip("bad_position")
        elif moment is None or not 0 <= moment < LAST_TIME:
            self.skip("bad_time")
        elif len(self.fixes) >= MAX_FIXES:
            self.skip("too_many")
        else:
            known = radius if radius and radius > 0 else None
            mocked = mock in (True, "true", "1")
            self.fixes.append(Fix(north, east, moment, known, patience=self.patience, mock=mocked))


def _number(value: Any) -> float | None:
    try:
        number = float(value.replace(",", ".") if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if isfinite(number) and not isinstance(value, bool) else None


def _time(value: object) -> float | None:
    if (number := _number(value)) is not None:
        return number / 1000 if number >= MILLISECONDS_FROM else number
    text = str(value).strip()
    try:
        # An offset's unescaped plus arrives as a space.
        moment = datetime.fromisoformat(text[:19] + text[19:].replace(" ", "+"))
    except ValueError:
        return None
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def _json(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _each(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def read_osmand(message: Message, query: Mapping[str, str], body: bytes) -> None:
    """OsmAnd, GPSLogger and Traccar Client: a query, a form or JSON, whatever the content type says."""
    fields: dict[str, Any] = dict(query)
    if not body.lstrip().startswith(b"{"):
        fields |= parse_qsl(body[:10_000].decode(errors="replace").strip())
    elif (sent := _json(body)) is None:
        message.skip("unreadable")
        return
    else:
        location = _object(sent.get("location"))
        fields |= sent | location | _object(location.get("coords"))
    message.ids += [str(fields[key]) for key in ("id", "deviceid", "device_id") if key in fields]
    if fields.get("app") == "gpslogger":
        message.patience = GPSLOGGER_PATIENCE_S
    lat, lng = fields.get("lat", fields.get("latitude")), fields.get("lon", fields.get("longitude"))
    if lat is None and isinstance(pair := fields.get("location"), str):
        lat, _, lng = pair.partition(",")
    # What OsmAnd calls hdop is its accuracy in metres.
    accuracy = fields.get("accuracy") or fields.get("hdop")
    message.add(lat, lng, fields.get("timestamp"), accuracy, fields.get("mock"))


def read_owntracks(message: Message, query: Mapping[str, str], body: bytes) -> None:
    if not body.strip():
        message.skip("no_position")
        return
    for sent in map(_object, _each(_json(body))):
        if "_type" not in sent:
            message.skip("unreadable")
        elif sent["_type"] == "encrypted":
            message.skip("encrypted")
        elif sent["_type"] != "location":
            message.skip("no_position")
        elif sent.get("t") == "p":  # An old position under the present time.
            message.skip("ping")
        else:
            message.add(sent.get("lat"), sent.get("lon"), sent.get("tst"), sent.get("acc"))


def read_overland(message: Message, query: Mapping[str, str], body: bytes) -> None:
    """`current` is left out: it runs ahead of a backlog, and comes again in its turn."""
    locations = _object(_json(body)).get("locations")
    if not isinstance(locations, list):
        message.skip("unreadable")
        return
    for feature in map(_object, locations):
        about = _object(feature.get("properties"))
        if "action" in about or about.get("type") == "trip":
            message.skip("no_position")
            continue
        lng, lat, *_ = *_each(_object(feature.get("geometry")).get("coordinates")), None, None
        message.add(lat, lng, about.get("timestamp"), about.get("horizontal_accuracy"))


Reader = Callable[[Message, Mapping[str, str], bytes], None]
