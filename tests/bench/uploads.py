"""Uploads on a whole server: memory by the files' size, a neighbour's wait, and going on after a kill."""

import gzip
import math
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

import httpx

from tests.support.samples import gpx
from tests.support.stack import Stack, wait_for
from tests.support.strolls import START, at

from . import Row, seconds, typical

PLAYERS, USUAL, LONG = 6, 3_600, 100_000
# With as much beside each point, a long file is just under 50 MiB.
EXTENSIONS = b"<extensions><sensors>%b</sensors></extensions></trkpt>" % (b"0" * 365)
SLOWEST = gzip.compress(b"<gpx>" + b"<a/>" * 4_990_000)

_numbers = count()


def laps(points):
    """Laps of 2 km at a point a second that ended a minute ago, on ground of their own."""
    east, began = 2_000 * next(_numbers), time.time() - 60 - points - START
    turns = (2 * math.pi * second / 700 for second in range(points))
    return gpx([at(east + 320 * math.cos(a), 320 * math.sin(a), began + i) for i, a in enumerate(turns)])


class Sender:
    """A new player."""

    def __init__(self, stack):
        self.http = httpx.Client(base_url=stack.url, timeout=120, trust_env=False)
        account = {"username": f"runner{next(_numbers)}", "password": "a long way round"}
        token = self.http.post("/api/v1/players", json=account).raise_for_status().json()["token"]
        self.http.headers["Authorization"] = f"Bearer {token}"

    def send(self, content):
        sent = self.http.post("/api/v1/worlds/hexes/uploads", files={"file": content})
        self.url = sent.raise_for_status().json()["url"]

    def until(self, condition, every=0.05):
        def look():
            time.sleep(every)
            with suppress(httpx.HTTPError):
                result = self.http.get(self.url).raise_for_status().json()
                return condition(result) and result

        return wait_for(look, 900, "the upload")

    def finish(self, every=0.05):
        return self.until(lambda result: result["state"] in ("done", "refused"), every)

    def play(self, content, every=0.05):
        self.send(content)
        assert self.finish(every)["gained"]["pieces"]


def peaks_mb(stack, files):
    """The most that the web process and the chores hold while a player plays each file."""
    senders = [Sender(stack) for _ in files]
    processes = [Path(f"/proc/{stack.pids()[part]}") for part in ("web-0", "chores")]
    for process in processes:
        (process / "clear_refs").write_text(
            "5"
        )  # Forgets the peak so far, which is that of hashing a password.
    with ThreadPoolExecutor(len(files)) as pool:
        list(pool.map(partial(Sender.play, every=1), senders, files))
    statuses = [(process / "status").read_text() for process in processes]
    return [int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6 for status in statuses]


def usual_upload(stack, beside=None):
    if beside:
        (other := Sender(stack)).send(beside)
        other.until(lambda result: result["state"] != "queued")
    took = seconds(partial(Sender(stack).play, laps(USUAL)))
    if beside:
        other.finish(every=0.5)
    return took


def halt(stack, part):
    """From the kill until another fifth of the upload is done."""
    (sender := Sender(stack)).send(laps(LONG // 2))
    before = sender.until(lambda result: result["state"] == "playing")["progress"]
    stack.kill(part)
    took = seconds(partial(sender.until, lambda result: result["progress"] > before + 0.2))
    result = sender.finish(every=0.5)
    assert (result["gained"]["pieces"] > 0, result["skipped"]) == (True, [])
    return took


def rows():
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder) / "data", "--web", 1) as stack:
        usual = peaks_mb(stack, [laps(USUAL) for _ in range(PLAYERS)])
        large = peaks_mb(stack, [laps(LONG).replace(b"</trkpt>", EXTENSIONS) for _ in range(PLAYERS)])
        for name, *peaks in zip(("web process", "chores"), large, usual, strict=True):
            work = f"Six uploads of 50 MB and 100,000 points at once: peak of the {name}"
            yield Row(work, *peaks, "six of 0.4 MB", at_most=1.5, unit="MB")
        times = typical(partial(usual_upload, stack, SLOWEST), partial(usual_upload, stack), runs=3)
        yield Row("An hour's run, while another's 5 million tags are read", *times, "alone", at_most=3)
        for part in "chores", "postgres":
            yield Row(
                f"An upload goes on after {part} is killed", halt(stack, part), 20, "a bound", at_most=1
            )
