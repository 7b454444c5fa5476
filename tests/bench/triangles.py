"""A move among a million stored triangles against a move among a thousand, equally dense round the player.

Each world has a table of its own, so the small one does not share the large one's index.
"""

import os
from collections.abc import Iterator
from random import Random

import django

from . import Row, seconds, typical

WORLDS = {"small": (40, 25), "large": (1000, 1000)}  # columns and rows of triangles
WEST, SOUTH, SPACING = 135_000_000, 35_000_000, 2000
OWN, RIVAL = "player:1", "player:2"

# A lattice of founding-sized triangles. Sides alternate by rows, and the rows are stored in no spatial order.
FILL = f"""
    INSERT INTO territory_triangle (world_id, number, side_id, corners, area, shape)
    SELECT 1, n, CASE WHEN n / %(columns)s %% 2 = 0 THEN '{OWN}' ELSE '{RIVAL}' END,
           ARRAY[x - 300, y - 150, x, y + 300, x + 300, y - 150],
           format('0-%%s-%%s', (x - 300 + 180000000) / 25000, (y - 150 + 90000000) / 25000),
           ST_Translate('SRID=4326;POLYGON((-3e-4 -15e-5, 0 3e-4, 3e-4 -15e-5, -3e-4 -15e-5))'::geometry,
                        x / 1e6::float, y / 1e6::float)
    FROM generate_series(0, %(columns)s * %(rows)s - 1) n,
         LATERAL (SELECT {WEST} + n %% %(columns)s * {SPACING} x,
                         {SOUTH} + n / %(columns)s * {SPACING} y) spot
    ORDER BY hashint4(n)
"""


def rows() -> Iterator[Row]:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from django.test.utils import setup_databases, teardown_databases

    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    try:
        for name in WORLDS:
            _fill(name)
        random = Random(1)
        large, small = typical(*(lambda n=n: _move(n, random) for n in ("large", "small")), runs=99)
        yield Row("a triangle move among 1,000,000 triangles", large, small, "among 1,000", at_most=2)
    finally:
        teardown_databases(databases, verbosity=0)


def _fill(name: str) -> None:
    from config.lib.sql import query

    query(f"CREATE SCHEMA {name}; SET search_path = {name}, public")
    query("CREATE TABLE territory_triangle (LIKE public.territory_triangle INCLUDING IDENTITY)")
    query(FILL, dict(zip(("columns", "rows"), WORLDS[name], strict=True)))
    indexes = (
        "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' AND tablename = 'territory_triangle'"
    )
    for (definition,) in query(indexes):
        query(definition.replace(" ON public.", f" ON {name}."))
    query("ANALYZE territory_triangle")


def _move(name: str, random: Random) -> float:
    """The mean of P1, P2, P3 and close at a random place, for a triangle that overlaps three own ones."""
    from django.db import transaction

    from config.lib.sql import Writes, query
    from territory.games.base import Unlocked
    from territory.games.triangles import TRIANGLES
    from territory.games.turns import Turn
    from territory.rules.settings import Settings

    columns, lines = WORLDS[name]
    x = WEST + SPACING * random.randrange(1, columns - 3)
    y = SOUTH + SPACING * random.randrange(2, lines - 2, 2)
    moves = {"p1": [x, y], "p2": [x + 2 * SPACING, y], "p3": [x + SPACING, y + 1500], "close": [x, y]}
    table, settings = TRIANGLES.open(1, Unlocked()), Settings("triangles")

    def play() -> None:
        for do, at in moves.items():
            TRIANGLES.play(table, Turn(1, 1, 1, OWN, do, {"at": at}, 0.0, settings, {}))
            table.save(Writes())

    query(f"SET search_path = {name}, public")
    with transaction.atomic():
        taken = seconds(play)
        transaction.set_rollback(True)  # so that the density stays as it is
    return taken / len(moves)
