"""Finding places in whatever the server says, however they are spelt."""

import re

from h3.api.basic_int import is_valid_cell

from territory.games import GAMES
from territory.games.hexes.masks import mask_of
from territory.rules import hexes
from territory.rules.blocks import Box
from territory.rules.triangles import lat_lng
from tests.support.playing import PARK, moved
from trails.outings.covers import lens_for

# Not the seconds of a time, which can be any number below 60.
DEGREES = re.compile(r"(?<![\d.])(?<!\d\d:)\d\d\.\d{3,}")
MILLIONTHS = re.compile(r"(?<![\w.])\d{8}(?![\w.])")
# A cell of resolution 11, in H3's own spelling or as a number.
SPELT_CELL, CELL = re.compile(r"\b8b[0-9a-f]{13}\b"), re.compile(r"\b62\d{16}\b")


def latitudes_in(text):
    cells = [*map(hexes.parse, SPELT_CELL.findall(text)), *map(int, CELL.findall(text))]
    return [
        *map(float, DEGREES.findall(text)),
        *(int(number) / 1e6 for number in MILLIONTHS.findall(text)),
        *(hexes.centre(cell)[0] for cell in cells if is_valid_cell(cell)),
    ]


def places_of(area, item):
    """Of an item of the live map: the centres of its cells, or its points."""
    if "runs" in item:
        return list(map(hexes.centre, hexes.cells_in(hexes.parse(area), mask_of(item["runs"]))))
    return list(map(lat_lng, item["points"]))


def seen_by(person, world, kind):
    """The items of one kind within 2 km of the park that somebody, or a visitor, gets. Each has `places`."""
    game = GAMES[world.game]
    show = lens_for(world, *((person.player.pk, person.side) if person else (None, None)))
    stored = game.snapshot(
        world.pk, game.areas_in(world, Box(*moved(PARK, -900, -2000), *moved(PARK, 900, 2000)))
    )
    shown = ((area, show(item)) for area, items in stored.items() for item in items.values())
    return [item | {"places": places_of(area, item)} for area, item in shown if item and item["kind"] == kind]


def metres_north(items):
    """How far north of the park their places lie, in order."""
    return sorted((lat - PARK[0]) * 111_195 for item in items for lat, _lng in item["places"])
