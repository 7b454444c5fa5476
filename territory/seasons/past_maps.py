"""A past season's map. It is drawn from the land changes of its last command, outside the shards' locks."""

import time
from collections.abc import Collection
from typing import Any

import orjson
from django.db import transaction

from clans.sides import PLAYER, numbers_of, side_key
from config.lib.sql import insert, query
from players.models import Player
from territory.games import GAMES
from territory.games.turns import Json
from territory.models import LandChange
from territory.rules.blocks import Box, wrap_lng

from .models import PastLand, Season

DRAWN_AT_ONCE = 200
# A view gets its largest pieces, up to this many, with no more detail than so many pixels across can show.
MAX_IN_VIEW = 5000
PIXELS = 1500

_VIEW = "ST_MakeEnvelope(%(west)s, %(south)s, %(east)s, %(north)s, 4326)"


def draw_maps(seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while _draw_some() and time.monotonic() < deadline:
        pass


@transaction.atomic
def _draw_some() -> bool:
    season = Season.objects.exclude(drawn_to=None).select_for_update(skip_locked=True).first()
    if season is None:
        return False
    lots = GAMES[season.world.game].lots
    left = LandChange.objects.filter(command=season.command, pk__gt=season.drawn_to).order_by("pk")
    changes = list(left[:DRAWN_AT_ONCE])
    gone = former_players({change.before for change in changes})
    rows = [
        {
            "season_id": season.pk,
            "side_id": change.before,
            "shape": f"SRID=4326;{lots.outline(change.area, bytes(change.shape)).wkt}",
        }
        for change in changes
        if change.before not in gone
    ]
    insert(PastLand, rows)
    season.drawn_to = changes[-1].pk if len(changes) == DRAWN_AT_ONCE else None
    season.save()
    return True


def former_players(sides: Collection[str]) -> set[str]:
    """Those of these sides that were a player whose account is gone."""
    players = set(numbers_of(sides, PLAYER))
    living = Player.objects.filter(pk__in=players).values_list("pk", flat=True)
    return set(map(side_key, players.difference(living)))


def forget_player(instance: Player, **_: Any) -> None:
    """Their land shows where they walked, so it leaves past maps as it leaves the present one."""
    PastLand.objects.filter(side_id=side_key(instance.pk)).delete()


def land_in(season: Season, view: Box) -> list[tuple[str, Json]]:
    """Each side that has land in the view, with that land as a GeoJSON MultiPolygon."""
    west, width = wrap_lng(view.west), min(360, view.east - view.west)
    rows = query(
        f"""SELECT side_id, ST_AsGeoJSON(ST_Multi(ST_CollectionExtract(ST_Collect(outline), 3)), 6)
           FROM (SELECT side_id, ST_Simplify(shape, %(detail)s, true) AS outline
                 FROM (SELECT side_id, shape FROM seasons_pastland
                       WHERE season_id = %(season)s
                         AND (shape && {_VIEW} OR shape && ST_Translate({_VIEW}, -360, 0))
                       ORDER BY ST_Area(shape) DESC LIMIT %(most)s) largest) simple
           GROUP BY side_id ORDER BY side_id""",
        {
            **view._replace(west=west, east=west + width)._asdict(),
            "season": season.pk,
            "detail": width / PIXELS,
            "most": MAX_IN_VIEW,
        },
    )
    return [(side, orjson.loads(shape)) for side, shape in rows]


def boxes_of(season: Season, sides: list[str]) -> dict[str, Box]:
    """A box round each side's land near its largest piece: the rest may be on another continent."""
    rows = query(
        """SELECT side_id, ST_YMin(box), ST_XMin(box), ST_YMax(box), ST_XMax(box)
           FROM (SELECT side_id, ST_Extent(r.shape) AS box
                 FROM (SELECT DISTINCT ON (side_id) side_id, ST_PointOnSurface(shape) AS heart
                       FROM seasons_pastland WHERE season_id = %(season)s AND side_id = ANY(%(sides)s)
                       ORDER BY side_id, ST_Area(shape) DESC) largest
                 JOIN seasons_pastland r USING (side_id)
                 WHERE r.season_id = %(season)s AND r.shape && ST_Expand(heart, 0.5)
                 GROUP BY side_id) boxes""",
        {"season": season.pk, "sides": sides},
    )
    return {side: Box(*box) for side, *box in rows}
