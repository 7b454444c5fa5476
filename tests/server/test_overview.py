import io
from base64 import b64decode
from contextlib import closing
from datetime import timedelta
from itertools import product

import numpy as np
import pytest
from django.db import connections
from django.db.models import F
from PIL import Image

from config.lib import sql
from territory.games.hexes.sampling import CELLS, cells_under
from territory.games.turns import Order
from territory.overview import painter, pictures
from territory.overview.mercator import squares_in
from territory.overview.models import StaleArea, Tile
from territory.overview.painter import catch_up
from territory.overview.pyramid import lock_regions
from territory.rules import hexes
from territory.rules.blocks import Box
from territory.rules.hexes.grid import cell_of, neighbours
from territory.shards.queue import enqueue
from tests.support.playing import PARK, moved, play_queued, square


def colour_at(client, world, place, zoom):
    (at,) = squares_in(Box(*place, *place), zoom)
    response = client.get(f"/api/v1/worlds/{world.slug}/tiles/{at.z}/{at.x}/{at.y}.png")
    name = "/".join(map(str, at))
    view = client.get(f"/api/v1/worlds/{world.slug}/tiles", {"at": f"13/0/0,{name}"}).json()["tiles"]
    assert b64decode(view[name]) == response.content
    canvas = at.canvas()
    pixel = int(abs(canvas.lngs - place[1]).argmin()), int(abs(canvas.lats - place[0]).argmin())
    *rgb, alpha = Image.open(io.BytesIO(response.content)).convert("RGBA").getpixel(pixel)
    return f"#{bytes(rgb).hex()}" if alpha else None


@pytest.mark.parametrize("corner", [PARK, (-16.8, 179.995)])
def test_land_shows_at_every_zoom(client, ana, practice_world, corner):
    ana.does(practice_world, "found", corner)
    ana.does(practice_world, "walk", *square(corner, 1500))
    catch_up(60)
    for place in moved(corner, 200, 700), moved(corner, 1300, 700):
        seen = {colour_at(client, practice_world, place, zoom) for zoom in range(14)}
        assert seen == {ana.me(practice_world)["colour"]}
    assert colour_at(client, practice_world, moved(corner, 1700, 700), 13) is None
    assert not StaleArea.objects.exists()


def test_a_new_colour_is_painted(client, ana, practice_world, django_capture_on_commit_callbacks):
    ana.does(practice_world, "found", PARK)
    catch_up(60)
    with django_capture_on_commit_callbacks(execute=True):
        ana.api.patch("/api/v1/me", {"colour": "#123456"})
    catch_up(60)
    assert colour_at(client, practice_world, PARK, 5) == "#123456"


def test_land_that_is_gone_leaves_no_tile(ana, practice_world):
    ana.does(practice_world, "found", PARK)
    catch_up(60)
    assert Tile.objects.count() >= 14
    enqueue(practice_world.pk, [Order("release", {})], side=ana.side)
    play_queued()
    catch_up(60)
    assert not Tile.objects.exists()


def test_a_busy_world_gathers_its_changes_and_a_quiet_one_is_painted_at_once(
    ana, practice_world, monkeypatch
):
    ana.does(practice_world, "found", PARK)
    with monkeypatch.context() as busy:
        busy.setattr(painter, "FEW_AREAS", 0)
        catch_up(60, gather_s=3600)
        assert not Tile.objects.exists()
        StaleArea.objects.update(at=F("at") - timedelta(hours=2))
        assert painter.behind_s() == pytest.approx(7200, abs=600)
        catch_up(60, gather_s=3600)
        assert Tile.objects.exists()
    ana.does(practice_world, "walk", *square(PARK, 300))
    catch_up(60, gather_s=3600)
    assert (StaleArea.objects.count(), painter.behind_s()) == (0, 0)


def test_a_region_that_another_machine_paints_holds_up_no_other(client, ana, ben, practice_world):
    far = moved(PARK, -900_000)
    ana.does(practice_world, "found", PARK)
    ben.does(practice_world, "found", far)
    with closing(connections.create_connection("default")) as other:
        other.cursor().execute("BEGIN")
        with pytest.MonkeyPatch.context() as there:
            there.setattr(sql, "connection", other)
            assert lock_regions(practice_world, squares_in(Box(*PARK, *PARK)))
        catch_up(60)
        assert [bool(colour_at(client, practice_world, place, 13)) for place in (PARK, far)] == [False, True]
        other.cursor().execute("COMMIT")
    catch_up(60)
    assert all(colour_at(client, practice_world, place, 0) for place in (PARK, far))


PENTAGON = (64.7, 10.536)


@pytest.mark.parametrize("resolution", [9, 11, 12])
@pytest.mark.parametrize("place", [PARK, (-16.8, 179.995), (84.9, 20), (0.01, 0.01), PENTAGON])
def test_the_quick_way_finds_the_cells_that_h3_does(place, resolution):
    canvas = min(squares_in(Box(*place, *place))).canvas()
    parcels, places = cells_under(canvas.lats, canvas.lngs, resolution)
    points = list(product(canvas.lats.tolist(), canvas.lngs.tolist()))
    quick = [cell_of(parcels[place // CELLS], place % CELLS) for place in places.ravel().tolist()]
    exact = [hexes.cell_at(*point, resolution) for point in points]
    wrong = [(ours, right) for ours, right in zip(quick, exact, strict=True) if ours != right]
    # A point on the very border of two cells may fall to either.
    assert len(wrong) < len(points) / 30
    assert all(ours in neighbours(right) for ours, right in wrong)


@pytest.mark.parametrize(
    ("colours", "run", "in_the_png"), [(200, 32, True), (400, 32, False), (200, 1, False)]
)
def test_a_tile_is_stored_exactly_whatever_its_png_shows(colours, run, in_the_png):
    random = np.random.default_rng(1)
    palette = np.append(random.integers(0xFF000000, 0xFFFFFFFF, colours), 0).astype(np.uint32)
    picture = random.choice(palette, 128 * 128 // run).repeat(run).reshape(128, 128)
    packed = pictures.pack(picture)
    assert np.array_equal(pictures.unpack(**packed), picture)
    assert (packed["colours"] == b"") == in_the_png


def test_the_most_speckled_tile_is_small():
    noise = np.random.default_rng(1).integers(0xFF000000, 0xFFFFFFFF, (128, 128), dtype=np.uint32)
    png = pictures.as_png(noise)
    assert len(png) <= pictures.MAX_PNG_BYTES
    assert Image.open(io.BytesIO(png)).size == (64, 64)


@pytest.mark.parametrize("tile", ["14/0/0", "2/4/0", "99999999999/0/0"])
def test_a_tile_off_the_map_is_not_found(client, practice_world, tile):
    assert client.get(f"/api/v1/worlds/practice/tiles/{tile}.png").json()["reason"] == "not_found"
    assert client.get(f"/api/v1/worlds/practice/tiles?at=0/0/0,{tile}").status_code in (400, 404)


@pytest.mark.parametrize(("count", "status"), [(0, 400), (100, 200), (101, 400)])
def test_a_view_has_a_limited_number_of_tiles(client, practice_world, count, status):
    at = ",".join(f"13/{x}/0" for x in range(count))
    assert client.get("/api/v1/worlds/practice/tiles", {"at": at}).status_code == status
