"""The map as one player may know it, for answers that would otherwise give hidden cells away."""

from collections.abc import Collection, Iterator

from territory.games.base import Lens, Unlocked
from territory.models import Trail
from territory.rules import hexes
from territory.rules.hexes import Cell, Mask, Plot, Side

from . import signs
from .masks import mask_of, trail_item
from .source import Stored


def trail_seen(world_id: int, side: Side, lens: Lens) -> dict[Cell, Mask]:
    """The side's trail, less what lies in clanmates' doorsteps and quiet zones."""
    rows = Trail.objects.filter(world_id=world_id, side_id=side).values_list("parcel", "cells", "signs")
    seen = {}
    for parcel, cells, signed in rows:
        item = trail_item(side, dict(cells), signs.unpack(parcel, signed))
        if shown := item and lens(item):
            seen[parcel] = mask_of(shown["runs"])
    return seen


class Seen(Stored):
    """Land, protected zones, and what the player sees of their side's trail. It has no shields."""

    def __init__(self, world_id: int, side: Side, lens: Lens | None) -> None:
        super().__init__(world_id, Unlocked())
        self._side = side
        self._seen = trail_seen(world_id, side, lens) if lens else {}

    def plots(self, parcels: Collection[Cell]) -> dict[Cell, Plot]:
        plots = {}
        for parcel, plot in super().plots(parcels).items():
            trail = self._seen_of(parcel, plot.trails.get(self._side, {}))
            zones = {key: guard for key, guard in plot.guards.items() if guard.side is None}
            plots[parcel] = Plot(plot.land, {self._side: trail} if trail else {}, zones)
        return plots

    def estate(self, side: Side, parcels: Collection[Cell]) -> Iterator[tuple[Cell, Mask, dict[Cell, float]]]:
        for parcel, land, trail in super().estate(side, parcels):
            yield parcel, land, self._seen_of(parcel, trail)

    def _seen_of(self, parcel: Cell, trail: dict[Cell, float]) -> dict[Cell, float]:
        mask = self._seen.get(parcel, 0)
        return {cell: time for cell, time in trail.items() if mask >> hexes.bit_of(cell) & 1}
