"""The map on which a plan is tried. It holds only what a visitor sees, so no estimate can tell more."""

from collections.abc import Collection, Iterator

from territory.games.hexes.source import Stored
from territory.rules.hexes import Cell, Mask, Plot, Side


class PublicMap(Stored):
    """Land and protected zones. Even the side's own trail is left out: it may lead to a clanmate's door."""

    def plots(self, parcels: Collection[Cell]) -> dict[Cell, Plot]:
        return {
            parcel: Plot(plot.land, guards={key: one for key, one in plot.guards.items() if one.side is None})
            for parcel, plot in super().plots(parcels).items()
        }

    def estate(self, side: Side, parcels: Collection[Cell]) -> Iterator[tuple[Cell, Mask, dict[Cell, float]]]:
        return ((parcel, land, {}) for parcel, land, _trail in super().estate(side, parcels) if land)
