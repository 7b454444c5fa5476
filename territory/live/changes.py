"""The messages that tell web processes what a batch changed. They hold what is hidden too."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import orjson

from config.lib.sql import insert, query
from territory.games.base import Items
from territory.games.turns import Json, Turn
from territory.models import AreaVersion

from .broadcast import Message, area_group, side_group


def sides_in(items: Iterable[Json | None]) -> set[str]:
    return {item["side"] for item in items if item and item.get("side")}


def describe_sides(keys: set[str]) -> dict[str, Json]:
    if not keys:
        return {}
    rows = query("SELECT key, name, colour FROM clans_side WHERE key = ANY(%s)", [list(keys)])
    return {key: {"name": name, "colour": colour} for key, name, colour in rows}


def announce(changed: dict[int, Items], turns: Sequence[Turn]) -> list[Message]:
    """Gives each changed area its next version. The messages are to be published after the commit."""
    items = {(world_id, area): some for world_id, areas in changed.items() for area, some in areas.items()}
    flashes: dict[tuple[int, str], list[Json]] = defaultdict(list)
    for turn in turns:
        for area, flash in turn.flashes:
            flashes[turn.world_id, area].append(flash)
            items.setdefault((turn.world_id, area), {})
    named = {place: sides_in([*some.values(), *flashes[place]]) for place, some in items.items()}
    sides = describe_sides(set().union(*named.values()))

    messages: list[Message] = []
    for world_id, area, version in insert(
        AreaVersion,
        [{"world_id": world_id, "area": area, "version": 1} for world_id, area in sorted(items)],
        """ON CONFLICT (world_id, area) DO UPDATE SET version = t.version + 1
           RETURNING world_id, area, version""",
    ):
        change = {
            "type": "change",
            "area": area,
            "version": version,
            "items": items[world_id, area],
            "sides": {key: sides[key] for key in named[world_id, area] if key in sides},
            "flashes": flashes[world_id, area],
        }
        messages.append(
            (area_group(world_id, area), {"type": "change", "text": orjson.dumps(change).decode()})
        )

    told = {side_group(turn.world_id, notice.side) for turn in turns for notice in turn.notices}
    return messages + [(group, {"type": "relay", "text": '{"type":"news"}'}) for group in told]
