"""A field's size, as those who watch it meet it."""

import pytest

from territory.games import GAMES
from territory.rules.blocks import Box
from territory.rules.matches.field import MAX_FIELD_M, WIDEST_M, Field, round_field


@pytest.mark.parametrize("across_m", [*WIDEST_M.values(), MAX_FIELD_M])
@pytest.mark.parametrize("name", GAMES)
def test_the_whole_of_any_field_is_kept_live(game, name, across_m):
    world = game.world
    for middle in (0, 179.99), (35.01, 135.77), (60.17, 24.94), (78.22, 15.63), (-83.9, 0.01):
        field = Field(round_field(middle, across_m / 2))
        world.game, world.resolution = name, field.resolution
        west, south, east, north = field.bounds.bounds
        assert GAMES[name].areas_in(world, Box(south, west, north, east)), middle
