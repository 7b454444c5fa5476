"""The sport of each recording, which some exports give only in a list of their own."""

import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from io import TextIOWrapper
from itertools import chain
from typing import IO

from trails.sources.recordings.readers.archives import ZIP_FAULTS
from trails.sources.recordings.readers.limits import CHUNK
from trails.sources.recordings.readers.sports import sport_named
from trails.sources.recordings.zips import MAX_MEMBERS, NAMED_RECORDING

from .members import Member

# By number, since Strava translates its headers.
SPORT_COLUMNS = {"activities.csv": 3, "cardioActivities.csv": 2}
# A spreadsheet saves a list again with the separator of its own country.
SEPARATORS = ",;\t"
MAX_LIST_BYTES = {"csv": 50 * 1024**2, "json": 2 * 1024**2}
LONGEST_NAME = 255
# Apple's file runs to gigabytes, and its DOCTYPE is not always well formed, so it is searched, not parsed.
WORKOUT = re.compile(rb'workoutActivityType="(\w{1,80})"|<FileReference path="([^"]{1,200})"|</Workout>')
LONGEST_MATCH = 256


def note_sports(member: Member, sports: dict[str, str]) -> Iterator[None]:
    """Adds to `sports`, by file name. A list that is broken only leaves the files to speak for themselves."""
    if member.size > MAX_LIST_BYTES.get(member.name.rpartition(".")[2], member.size):
        return
    with suppress(*ZIP_FAULTS, csv.Error, RecursionError), member.open() as file:
        for pair in _listed(member.name, file):
            if pair and len(sports) < MAX_MEMBERS:
                path, sport = pair
                sports[path.rpartition("/")[2][:LONGEST_NAME]] = sport_named(sport)
            yield


def _listed(name: str, file: IO[bytes]) -> Iterator[tuple[str, str] | None]:
    if name in SPORT_COLUMNS:
        text = TextIOWrapper(file, "utf-8-sig", "replace", newline="")
        first = text.readline(CHUNK)
        for row in csv.reader(chain([first], text), delimiter=max(SEPARATORS, key=first.count)):
            path = next(filter(NAMED_RECORDING.search, reversed(row[SPORT_COLUMNS[name] + 1 :])), None)
            yield (path, row[SPORT_COLUMNS[name]]) if path else None
    elif name == "sports.json":
        listed = json.load(file)
        yield from ((path, str(listed[path])) for path in listed if isinstance(listed, dict))
    else:
        yield from _workouts(file)


def _workouts(file: IO[bytes]) -> Iterator[tuple[str, str] | None]:
    text, sport = b"", b""
    while chunk := file.read(CHUNK):
        text, end = text + chunk, 0
        for found in WORKOUT.finditer(text) if b"orkout" in text else ():
            end = found.end()
            if found[2]:
                yield found[2].decode(errors="replace"), sport.decode()
            else:
                sport = found[1] or b""
        text = text[end:][-LONGEST_MATCH:]
        yield None
