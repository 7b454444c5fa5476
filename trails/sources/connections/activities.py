"""What intervals.icu says of an activity, in the game's words."""

from datetime import datetime
from typing import Any, NamedTuple

from rest_framework import serializers as s

from trails.sources.recordings.readers.sports import OTHER, VIRTUAL, sport_named

# Only these are asked for: an activity's other fields are its name, notes and health data.
FIELDS = ("id", "source", "type", "start_date", "start_date_local", "trainer", "stream_types", "device_name")
NEVER_OUTDOORS = {"MANUAL", "ZWIFT", "CONCEPT2"}
GARMIN = "Garmin"


class Activity(NamedTuple):
    id: str
    started_at: datetime
    sport: str
    is_stub: bool
    is_outdoors: bool
    credit: str


class _Row(s.Serializer[Any]):
    id = s.RegexField(r"\A[A-Za-z0-9_-]{1,40}\Z")  # It becomes part of an address.
    source = s.CharField(default="")  # type: ignore[assignment]
    type = s.CharField(default="")
    start_date = s.DateTimeField(required=False)
    start_date_local = s.DateTimeField(required=False)
    trainer = s.BooleanField(default=False)
    stream_types = s.ListField(default=list)
    device_name = s.CharField(default="")


def read_activity(row: dict[str, Any], now: datetime) -> Activity | None:
    """None for a row that makes no sense. A local time is read in the current time zone."""
    parsed = _Row(data={name: value for name, value in row.items() if value not in (None, "")})
    if not parsed.is_valid():
        return None
    said = parsed.validated_data
    is_stub = "_note" in row or said["source"] == "STRAVA"
    # Streams are listed only once the service has analysed the file.
    has_no_route = bool(said["stream_types"]) and "latlng" not in said["stream_types"]
    is_indoors = said["trainer"] or said["source"] in NEVER_OUTDOORS or VIRTUAL.search(said["type"])
    return Activity(
        id=said["id"],
        started_at=said.get("start_date") or said.get("start_date_local") or now,
        sport=(sport_named(said["type"]) or OTHER) if said["type"] else "",
        is_stub=is_stub,
        is_outdoors=not (is_indoors or has_no_route),
        credit=_credit(said["source"], said["device_name"])[:60],
    )


def _credit(source: str, device: str) -> str:
    """Garmin asks to be named, with the model if it is known, wherever its data is shown."""
    if device.lower().startswith(GARMIN.lower()):
        return GARMIN + device[len(GARMIN) :]
    return f"{GARMIN} {device}".strip() if source == "GARMIN_CONNECT" else ""
