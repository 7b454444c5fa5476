"""Reading recordings: growth at ten times a usual file, refusals at the limits, and FIT beside fitdecode."""

import gzip
import os
import tracemalloc
from contextlib import suppress
from functools import partial

import django
import fitdecode

from tests.support.samples import fit, gpx, tcx
from tests.support.strolls import eastward
from trails.sources.recordings.readers import Unusable, read_file

from . import Row, seconds, typical

USUAL = 3_600  # An hour at a point a second.


def timing(work, data):
    return partial(seconds, partial(work, data))


def peak_mb(data):
    """Python's own allocations. The XML parser builds no tree, so it adds only a constant."""
    tracemalloc.start()
    read_file(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def refuse(data):
    with suppress(Unusable):
        read_file(data)
        raise AssertionError("The file was not refused.")


def decode(data):
    return sum(1 for _ in fitdecode.FitReader(data, check_crc=fitdecode.CrcCheck.DISABLED))


def rows():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    long = eastward(10, 10 * USUAL - 1, every=1)
    for name, write in {"GPX": gpx, "TCX": tcx, "FIT": fit}.items():
        large, usual = write(long), write(long[:USUAL])
        times = typical(timing(read_file, large), timing(read_file, usual), runs=5)
        yield Row(f"Read 36,000 points of {name}", *times, "3,600 points", at_most=13)
        yield Row("… its peak memory", peak_mb(large), peak_mb(usual), "3,600 points", at_most=13, unit="MB")
    usual = fit(long[:USUAL])
    times = typical(timing(read_file, usual), timing(decode, usual), runs=5)
    yield Row("Read 3,600 points of FIT", *times, "fitdecode", faster=3)
    for name, data in {
        "a gzip bomb of 2 GB": gzip.compress(bytes(1 << 20)) * 2_048,
        "a GPX of 500,001 points": b"<gpx>" + b'<trkpt lat="1" lon="1"/>' * 500_001,
    }.items():
        yield Row(f"Refuse {name}", *typical(timing(refuse, data), runs=3), 1.0, "a fixed bound", at_most=1)
