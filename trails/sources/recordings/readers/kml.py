"""The tracks of a KML file, which is what a KMZ holds.

A track lists its times, its positions and its accuracies apart, and their order alone pairs them. So they
are gathered as columns, and become points at the end.
"""

from array import array
from collections.abc import Mapping, Sequence
from datetime import UTC
from itertools import repeat
from math import inf, isnan, nan

from .limits import MAX_POINTS, too_many_points
from .recording import Reading, Recording
from .values import moment_in, number_in

STEP = 8_192  # Points between two pauses.
BAD_TIME = inf
ACCURACIES = {"accuracy_horizontal", "accuracy"}
SPORT_NAMES = {"type", "activitytype"}


class KmlTracks:
    """Hears the tags, by their plain names. What a column lacks is NaN."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.columns = [array("d") for _ in range(4)]
        self.times, self.lats, self.lngs, self.accuracies = self.columns
        self.starts: set[int] = set()
        self.data_name = ""

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        if name == "track":
            self.starts.add(self._level())
        elif name in ("data", "simplearraydata"):
            self.data_name = attributes.get("name", "").lower()
        elif name == "linestring":
            self.recording.planned = True

    def end(self, name: str, path: Sequence[str], text: str) -> None:
        match name, path[-1] if path else "":
            case "when", "track":
                self.times.append(self._time(text.strip()))
            case "coord", "track":
                lng, lat, *_ = *text.split(), "", ""
                self.lats.append(_number(lat))
                self.lngs.append(_number(lng))
            case "value", "simplearraydata" if self.data_name in ACCURACIES and "track" in path:
                self.accuracies.append(_number(text))
            case "value", "data" if self.data_name in SPORT_NAMES and "placemark" in path:
                self.recording.note_kind(text)
            case _:
                return
        if max(map(len, self.columns)) > MAX_POINTS:
            raise too_many_points()

    def add_points(self) -> Reading[None]:
        self._level()
        for index, (time, lat, lng, accuracy) in enumerate(zip(*self.columns, strict=True)):
            if index in self.starts:
                self.recording.pause()
            if time == BAD_TIME:
                self.recording.skipped["bad_time"] += 1
            else:
                stated = accuracy if 0 < accuracy < inf else None
                self.recording.add(lat, lng, None if isnan(time) else time, stated)
            if index % STEP == 0:
                yield 1

    def _level(self) -> int:
        """Fills the short columns, so that a track with a value missing does not shift the next one."""
        length = max(map(len, self.columns))
        for column in self.columns:
            column.extend(repeat(nan, length - len(column)))
        return length

    def _time(self, written: str) -> float:
        if not (moment := moment_in(written)):
            return BAD_TIME if written else nan
        self.recording.zone_is_missing |= not moment.tzinfo
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _number(text: str) -> float:
    number = number_in(text)
    return nan if number is None else number
