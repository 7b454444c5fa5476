"""Estimating a marathon's loop, through the route's own view and the real database."""

import h3.api.basic_int as h3
import numpy as np

from . import Row, seconds, server, typical  # isort: skip  (server sets Django up)

from rest_framework.test import APIRequestFactory, force_authenticate

from territory.games import GAMES
from territory.games.turns import Transfer
from territory.rules import hexes
from territory.seasons.models import LastVisit
from trails.plans.api import estimate
from trails.plans.loops import places_along, ring

from .shapes import CENTRE

MARATHON_M = 42_195
LIMIT_S = 0.2


def crowd_round(world, runner, rivals):
    """The runner holds the parcel of the start. Rivals hold half of every other, in scattered cells."""
    home, random = hexes.parcel_of(hexes.cell_at(*CENTRE, world.resolution)), np.random.default_rng(18)
    gifts = [(home, hexes.full_mask(home), runner.side)]
    for parcel in set(h3.grid_disk(home, 8)) - {home}:
        dealt = random.integers(2 * len(rivals), size=2401)
        for number, rival in enumerate(rivals):
            mask = int.from_bytes(np.packbits(dealt == number, bitorder="little").tobytes(), "little")
            gifts.append((parcel, mask, rival.side))
    server.give(world, gifts)
    lot = GAMES["hexes"].lots.of(Transfer(hexes.spell(home), None, runner.side, 0, 0, b""))
    ground = ",".join(f"{lng} {lat}" for lat, lng in [*lot.corners, lot.corners[0]])
    where = {"lot": lot.key, "block": lot.block, "ground": f"POLYGON(({ground}))"}
    LastVisit.objects.create(world=world, side_id=runner.side, seen_at="2020-01-01T00:00Z", **where)


def rows():
    runner, *rivals = server.new_players(5)
    empty, crowded = server.new_world(game="hexes"), server.new_world(game="hexes")
    crowd_round(crowded, runner, rivals)
    server.analyse()
    points = places_along(ring(CENTRE, MARATHON_M, 0))[:-1]

    def ask(world, takes):
        request = APIRequestFactory().post("/", {"points": points}, format="json")
        force_authenticate(request, runner)
        answer = estimate(request, slug=world.slug).data
        assert answer["gain_m2"] > 100e6, answer
        assert bool(answer["taken_m2"]) == takes, answer

    free, held = typical(
        lambda: seconds(lambda: ask(empty, False)), lambda: seconds(lambda: ask(crowded, True))
    )
    work = f"Estimating a marathon's loop of {len(points)} points, on free ground"
    yield Row(work, free, LIMIT_S, "the limit", at_most=1)
    yield Row("… from own land, round four rivals' scattered cells", held, LIMIT_S, "the limit", at_most=1)
