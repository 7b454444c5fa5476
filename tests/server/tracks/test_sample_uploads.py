"""Real recordings and faulty ones, each sent by a newcomer to a world with default settings."""

import pytest
from django.utils import timezone

from config.lib import clock
from tests.support.playing import play_queued
from tests.support.samples import WALKS, each_real, listed, real
from trails.sources.recordings.readers import read_file

from .conftest import upload

# `cells_owned` includes a base of 19 cells, and a doorstep costs a run fewer than 100 more.
BASE, DOORSTEP = 19, 100
REFUSED = {"local-time-no-offset.gpx", "one-time-for-all.gpx"}


@pytest.fixture
def soon_after(monkeypatch):
    """Sets the clock to some minutes after a file's last point, and gives the file."""

    def travel(content, minutes=5):
        moment = clock.moment(read_file(content).points[-1].time + 60 * minutes)
        monkeypatch.setattr(timezone, "now", lambda: moment)
        return content

    return travel


def walk(name):
    return (WALKS / name).read_bytes()


def cells_with_doorsteps_shown(person, world):
    for doorstep in person.doorsteps():
        person.api.patch(f"/api/v1/me/doorsteps/{doorstep['id']}", {"private": False})
    play_queued()
    return person.me(world)["cells"]


@each_real(lambda sample: "cells_owned" in sample)
def test_a_real_run_gains_its_land_with_no_base(sample, ana, hexes_world, soon_after):
    result = upload(ana, hexes_world, soon_after(real(sample["name"])))
    hidden, owned = ana.me(hexes_world)["cells"], sample["cells_owned"]
    assert (result["state"], len(result["outings"]), result["gained"]["pieces"]) == ("done", 1, hidden)
    shown = cells_with_doorsteps_shown(ana, hexes_world)
    print(f"Of {owned} cells: {hidden / owned:.2f}, and {shown / owned:.2f} with doorsteps not private.")
    assert owned - BASE <= shown <= owned + 5
    assert hidden >= max(shown - DOORSTEP, 1)


@each_real(lambda sample: "cells_owned" in sample)
def test_a_real_loop_takes_its_land_from_a_base_in_practice(sample, ana, practice_world):
    result = upload(ana, practice_world, real(sample["name"]), found=True)
    cells = ana.me(practice_world)["cells"]
    assert (result["gained"]["pieces"], cells) == (cells, pytest.approx(sample["cells_owned"], rel=0.05))


def test_the_real_drive_gains_nothing(ana, hexes_world, soon_after):
    result = upload(ana, hexes_world, soon_after(real("car-loop-3k-etrex.gpx")))
    assert (result["reason"] or result["why"]["reason"]) == "riding"
    assert cells_with_doorsteps_shown(ana, hexes_world) == 0


@pytest.mark.parametrize(
    "name", [one["name"] for one in listed(WALKS) if one["name"] not in {*REFUSED, "stop-and-go-car.gpx"}]
)
def test_a_fault_costs_nothing(name, ana, ben, hexes_world, practice_world, soon_after):
    upload(ana, hexes_world, soon_after(walk(name)))
    (outing,) = ana.outings(hexes_world)
    assert outing["metres"] == pytest.approx(2_000, rel=0.05)
    assert len(ana.doorsteps()) == 1
    assert cells_with_doorsteps_shown(ana, hexes_world) == pytest.approx(120, abs=8)
    assert upload(ben, practice_world, walk(name), found=True)["gained"]["pieces"] == pytest.approx(
        130, abs=8
    )


def test_the_drive_home_closes_no_loop(ana, hexes_world, soon_after):
    upload(ana, hexes_world, soon_after(walk("stop-and-go-car.gpx")))
    assert [one["metres"] for one in ana.outings(hexes_world)] == [pytest.approx(2_000, rel=0.05)]
    assert 30 < cells_with_doorsteps_shown(ana, hexes_world) < 60


def test_local_times_are_refused_whole_and_play_later(ana, hexes_world, soon_after):
    result = upload(ana, hexes_world, soon_after(walk("local-time-no-offset.gpx"), minutes=-5))
    assert (result["reason"], "time zone" in result["message"], ana.doorsteps()) == ("future", True, [])
    upload(ana, hexes_world, soon_after(walk("local-time-no-offset.gpx")))
    assert cells_with_doorsteps_shown(ana, hexes_world) == pytest.approx(120, abs=8)


def test_one_time_for_all_points_is_named(ana, hexes_world):
    result = upload(ana, hexes_world, walk("one-time-for-all.gpx"))
    assert (result["reason"], "same timestamp" in result["message"]) == ("bad_times", True)
