"""How play is going. Counts are added up in the broker, where every process reaches them."""

import os
import socket
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, cast

from config.lib import clock
from config.lib.broker import BROKER_ERRORS, broker
from config.lib.sql import query
from territory.games.turns import Json, Turn

# The upper bounds of both histograms' buckets, in seconds.
BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, float("inf"))
# A web process reports its sockets this often, and is forgotten if it misses three reports.
SOCKETS_SECONDS = 3


class Backlog(NamedTuple):
    commands: int = 0
    delay: float = 0.0


def backlogs() -> dict[int, Backlog]:
    """For each shard with queued commands: how many, and for how many seconds the oldest has waited."""
    rows, now = query("SELECT shard, count(*), min(at) FROM territory_queuedcommand GROUP BY 1"), clock.now()
    return {shard: Backlog(count, max(0.0, now - oldest.timestamp())) for shard, count, oldest in rows}


def count_played(entries: Sequence[Json], turns: Sequence[Turn]) -> None:
    """Counts a batch's entries in the log. A capture is any command by which land changed hands."""
    counts: dict[str, float] = defaultdict(float)
    captures, now = {turn.id for turn in turns if turn.transfers}, clock.now()

    def observe(name: str, seconds: float) -> None:
        counts[f"{name}:{bisect_left(BOUNDS, seconds)}"] += 1
        counts[f"{name}:sum"] += seconds

    for entry in entries:
        counts[f"result:{entry['result']}"] += 1
        observe("delay", max(0.0, now - entry["at"].timestamp()))
        if entry["id"] in captures:
            observe("capture", entry["seconds"])
    with suppress(*BROKER_ERRORS), broker().pipeline() as pipeline:
        for name, count in counts.items():
            pipeline.hincrbyfloat("meters", name, count)
        pipeline.execute()


def counted() -> dict[str, float]:
    stored = cast(dict[bytes, bytes], broker().hgetall("meters"))
    return defaultdict(float, {name.decode(): float(count) for name, count in stored.items()})


def report_sockets(count: int) -> None:
    with suppress(*BROKER_ERRORS), broker().pipeline() as pipeline:
        process = f"{socket.gethostname()}:{os.getpid()}"
        pipeline.sadd("sockets", process)
        pipeline.set(f"sockets:{process}", count, ex=3 * SOCKETS_SECONDS)
        pipeline.execute()


def open_sockets() -> int:
    total = 0
    for process in cast(set[bytes], broker().smembers("sockets")):
        if (count := broker().get(b"sockets:" + process)) is None:
            broker().srem("sockets", process)
        else:
            total += int(cast(bytes, count))
    return total
