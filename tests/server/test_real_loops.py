from datetime import UTC, datetime
from time import time

import pytest
from lxml import etree

from tests.support.playing import play_queued
from tests.support.samples import each_real, real


@each_real(lambda sample: sample["name"].endswith(".gpx") and "cells_owned" in sample)
def test_a_real_loop_posted_as_fixes_gives_its_land(ana, hexes_world, sample):
    points = [
        (float(point.get("lat")), float(point.get("lon")), datetime.fromisoformat(point.findtext("{*}time")))
        for point in etree.fromstring(real(sample["name"])).iter("{*}trkpt")
    ]
    shift = datetime.fromtimestamp(time() - 60, UTC) - points[-1][2]
    ana.does(hexes_world, "found", points[0])
    ana.send(
        hexes_world, [{"lat": lat, "lng": lng, "time": (at + shift).isoformat()} for lat, lng, at in points]
    )
    play_queued()
    assert ana.me(hexes_world)["cells"] == pytest.approx(sample["cells_owned"], rel=0.05)
