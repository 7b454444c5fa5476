import io

import numpy as np
import pytest
from PIL import Image

from territory.games.turns import Order
from territory.overview import pictures
from territory.overview.mercator import squares_in
from territory.overview.models import StaleArea, Tile
from territory.overview.pyramid import catch_up
from territory.rules.blocks import Box
from territory.shards.queue import enqueue
from tests.support.playing import PARK, moved, play_queued, square


def colour_at(client, world, place, zoom):
    (at,) = squares_in(Box(*place, *place), zoom)
    response = client.get(f"/api/v1/worlds/{world.slug}/tiles/{at.z}/{at.x}/{at.y}.png")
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


def test_the_most_speckled_tile_is_small():
    noise = np.random.default_rng(1).integers(0xFF000000, 0xFFFFFFFF, (128, 128), dtype=np.uint32)
    png = pictures.as_png(noise)
    assert len(png) <= pictures.MAX_PNG_BYTES
    assert Image.open(io.BytesIO(png)).size == (64, 64)


@pytest.mark.parametrize("tile", ["14/0/0", "2/4/0", "99999999999/0/0"])
def test_a_tile_off_the_map_is_not_found(client, practice_world, tile):
    assert client.get(f"/api/v1/worlds/practice/tiles/{tile}.png").json()["reason"] == "not_found"
