from collections.abc import Sequence
from typing import Any

from config.lib.sql import insert, query
from territory.games.turns import Turn

from .models import StaleArea


def note_new_land(turns: Sequence[Turn], **_: Any) -> None:
    areas = {(turn.world_id, transfer.area) for turn in turns for transfer in turn.transfers}
    insert(StaleArea, [{"world_id": world_id, "area": area} for world_id, area in areas])


def note_new_colour(key: str, **_: Any) -> None:
    query(
        """INSERT INTO overview_stalearea (world_id, area)
           SELECT DISTINCT world_id, area FROM territory_landchange
           WHERE world_id = ANY(ARRAY(SELECT world_id FROM territory_standing WHERE side_id = %(side)s))
             AND after = %(side)s""",
        {"side": key},
    )
