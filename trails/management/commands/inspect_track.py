"""Read a recording or a photo as an upload would, and play nothing."""

import json
from argparse import ArgumentParser
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from trails.sources.recordings.readers import Recording, Unusable, read_file


def _iso(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat().replace("+00:00", "Z")


def describe(recording: Recording) -> dict[str, Any]:
    first, last = recording.points[0], recording.points[-1]
    times: dict[str, Any] = {"first_time": _iso(first.time), "last_time": _iso(last.time)}
    if recording.time_is_estimate:
        times = {"first_time": None, "estimated_time": _iso(first.time)}
    return {
        "format": recording.format,
        "points": len(recording.points),
        "points_with_position": recording.positions,
        "first_lat": round(recording.start[0], 7),
        "first_lng": round(recording.start[1], 7),
        **times,
        "duration_s": round(last.time - first.time, 3),
        "segments": recording.segments,
        "length_m": round(recording.length_m),
        "skipped": dict(recording.skipped),
        "damaged": recording.damaged,
    }


class Command(BaseCommand):
    help = "Reads a recording or a photo as an upload would, plays nothing, and prints what it holds as JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            type=Path,
            help="a GPX, TCX, FIT or KML file, plain, gzipped or in a ZIP, a JPEG or a HEIC",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                answer = describe(read_file(opened))
        except OSError as fault:
            answer = {"error": f"Cannot read {file}: {fault.strerror}.", "reason": "unreadable"}
        except Unusable as refusal:
            answer = {"error": refusal.message, "reason": refusal.reason}
        self.stdout.write(json.dumps(answer))
        if "error" in answer:
            raise SystemExit(1)
