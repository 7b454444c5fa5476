"""Leaving most points out must not change what the walking rules make of a recording."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from territory.rules import hexes
from territory.rules.hexes.holdings import holdings
from territory.rules.outings import fence_of
from territory.rules.outings.route import LEAST_M, length_m
from territory.rules.walking import Limits
from territory.rules.walking.fences import UNFENCED
from tests.support.samples import REAL, WALKS, listed
from trails.sources.recordings import routes
from trails.sources.recordings.readers import Unusable, read_file

ANY_AGE = Limits(max_age_s=None, trail_age_s=None)


def figures(recording):
    """Metres, and the cells staked on an empty board."""
    metres, cells, board = 0, 0, hexes.Board()
    found = routes.routes_in(recording, ANY_AGE, UNFENCED, 4e9, Counter())
    for route in (route for route in found if route and length_m(route) >= LEAST_M):
        metres += length_m(route)
        fence = fence_of(route, length_m(route), (), UNFENCED)
        walked, bridge = (
            [cell for line in fence if line.walked is kind for cell in hexes.line(line.start, line.end, 11)]
            for kind in (True, False)
        )
        cells += hexes.stake(board, hexes.Mover("a"), walked, bridge, hexes.Rules())[1]["gained"]
    return metres, cells


@pytest.mark.parametrize("folder", [WALKS, REAL], ids=["faulty walks", "real recordings"])
def test_a_thinned_recording_stakes_what_the_whole_one_does(folder, monkeypatch):
    recordings = {}
    for sample in listed(folder):
        with suppress(Unusable):
            recordings[sample["name"]] = read_file((folder / sample["name"]).read_bytes())
    if not recordings:
        pytest.skip("The real recordings are not here.")
    on_foot = {name: one for name, one in recordings.items() if not name.startswith(("bike", "triathlon"))}
    thin = {name: figures(recording) for name, recording in on_foot.items()}
    monkeypatch.setattr(routes, "thinned", lambda table, limits: table)
    whole = {name: figures(recording) for name, recording in on_foot.items()}
    assert any(cells for _metres, cells in whole.values())
    for name, (metres, cells) in whole.items():
        assert thin[name] == (pytest.approx(metres, rel=0.05), pytest.approx(cells, rel=0.03, abs=3)), name


def test_holdings_are_what_a_search_from_cell_to_cell_finds():
    random, pieces = Random(4), set()
    cells = {cell for cell in hexes.disk(hexes.cell_at(46.2, 9.3, 11), 45) if random.random() < 0.5}
    land = hexes.masks_of(cells)
    while cells:
        piece = [cells.pop()]
        for cell in piece:
            piece += (near := cells.intersection(hexes.neighbours(cell)))
            cells -= near
        pieces.add(frozenset(hexes.masks_of(piece).items()))
    assert len(land) > 2
    assert {frozenset(piece.items()) for piece in holdings(land)} == pieces
