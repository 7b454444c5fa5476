import pytest
from shapely.geometry import Point, shape

from territory.models import World
from tests.support.playing import PARK, moved, square
from trails.sources.recordings.readers import read_file


@pytest.mark.parametrize(("corner", "pieces"), [(PARK, 1), ((-16.8, 179.997), 2)])
def test_land_is_valid_geojson(corner, pieces, ana, ben, hexes_world):
    ana.does(hexes_world, "found", corner)
    ana.run(hexes_world, square(corner, 900), spacing=60)
    land = ben.api.get("/api/v1/worlds/hexes/land.geojson", {"side": ana.side}).json()
    shapes = [shape(feature["geometry"]) for feature in land["features"]]
    assert len(shapes) == pieces
    for one in shapes:
        west, _, east, _ = one.bounds
        assert (one.is_valid, one.exterior.is_ccw, len(one.interiors)) == (True, True, 0)
        assert -180 <= west < east <= min(180, west + 0.02)
    for east in (100, 800):
        assert any(one.contains(Point(moved(corner, east, 450)[::-1])) for one in shapes)


def test_no_land_is_an_empty_collection(ana):
    assert ana.api.get("/api/v1/worlds/hexes/land.geojson").json()["features"] == []


def test_walks_come_back_as_they_were_played_and_to_their_walker_alone(ana, ben, hexes_world):
    sent = ana.run(hexes_world, square(PARK, 300))["received"]
    recording = read_file(ana.api.get("/api/v1/worlds/hexes/walks.gpx").content)
    assert (len(recording.points), recording.segments, recording.damaged) == (sent, 1, False)
    assert recording.length_m == pytest.approx(1200, abs=1)
    assert b"trkpt" not in ben.api.get("/api/v1/worlds/hexes/walks.gpx").content


@pytest.mark.parametrize("route", ["land.geojson", "walks.gpx", "devices"])
def test_an_outsider_gets_nothing_of_a_private_world(route, ana):
    World.objects.update(private=True)
    assert ana.api.get(f"/api/v1/worlds/hexes/{route}").status_code == 404
