"""The one path by which the hex map is written to PostGIS."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Model

from config.lib.clock import moment
from config.lib.sql import Writes
from territory import models
from territory.games.base import Items
from territory.games.turns import Json
from territory.rules import hexes
from territory.rules.hexes import Board, Cell

from . import masks, signs
from .places import block_of, borders_of

# A parcel, with a side or a guard's key.
Slot = tuple[Cell, str]


def write(
    writes: Writes,
    world_id: int,
    board: Board,
    signed: dict[Slot, signs.Signs],
    land: Collection[Slot],
    trails: Collection[Slot],
    guards: Collection[Slot],
) -> Items:
    items: Items = defaultdict(dict)
    rows: dict[Slot, Json | None] = {}
    for parcel, side in land:
        mask = board.plots[parcel].land.get(side, 0)
        items[hexes.spell(parcel)][f"land:{side}"] = masks.land_item(side, mask)
        rows[parcel, side] = _land_row(parcel, mask) if mask else None
    _store(writes, models.Parcel, world_id, "side_id", rows)

    rows = {}
    for parcel, side in trails:
        trail = board.plots[parcel].trails.get(side, {})
        kept = signed[parcel, side] = {cell: by for cell, by in signed[parcel, side].items() if cell in trail}
        item = items[hexes.spell(parcel)][f"trail:{side}"] = masks.trail_item(side, trail, kept)
        layers = board.plots[parcel].layers.get(side, ())
        rows[parcel, side] = item and _trail_row(parcel, trail, layers) | {"signs": signs.pack(item["laid"])}
    _store(writes, models.Trail, world_id, "side_id", rows)

    rows = {}
    for parcel, key in guards:
        guard = board.plots[parcel].guards.get(key)
        items[hexes.spell(parcel)][key] = masks.guard_item(guard)
        rows[parcel, key] = (
            {"cells": masks.pack(guard.mask), "side_id": guard.side, "until": guard.until} if guard else None
        )
    _store(writes, models.Guard, world_id, "key", rows)
    return items


def _placed(parcel: Cell) -> Json:
    return {"block": block_of(parcel), "borders": borders_of(parcel)}


def _land_row(parcel: Cell, mask: hexes.Mask) -> Json:
    lat, lng = hexes.centre(parcel)
    centre = f"SRID=4326;POINT({lng} {lat})"
    return {**_placed(parcel), "cells": masks.pack(mask), "count": mask.bit_count(), "centre": centre}


def _trail_row(parcel: Cell, trail: dict[Cell, float], layers: Collection[int]) -> Json:
    oldest_at = moment(min(trail.values()))
    return {
        **_placed(parcel),
        "cells": list(trail.items()),
        "count": len(trail),
        "oldest_at": oldest_at,
        "layers": sorted(layers),
    }


def _store(
    writes: Writes, model: type[Model], world_id: int, column: str, rows: dict[Slot, Json | None]
) -> None:
    for (parcel, name), row in rows.items():
        key: Json = {"world_id": world_id, "parcel": parcel, column: name}
        if row:
            writes.upsert(model, list(key), key | row)
        else:
            writes.delete(model, key)
