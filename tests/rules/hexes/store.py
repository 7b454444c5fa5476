"""A Source that gives no more than it must, and knows only what has been committed."""

from collections import defaultdict
from copy import deepcopy

from territory.rules.hexes import Board, Plot, cells_in, parcel_of

from .plain import connected


class Store:
    def __init__(self):
        self.stored = defaultdict(Plot)
        self.given = set()

    def board(self):
        self.given = set()
        return Board(self)

    def commit(self, board):
        """Uses the board's list of changes alone to know what to write."""
        changes = board.take_changes()
        for transfer in changes.transfers:
            land = self.stored[transfer.parcel].land
            if transfer.before:
                assert land[transfer.before] & transfer.mask == transfer.mask
                land[transfer.before] ^= transfer.mask
                if not land[transfer.before]:
                    del land[transfer.before]
            if transfer.after:
                land[transfer.after] = land.get(transfer.after, 0) | transfer.mask
        for parcel, side in changes.trails:
            self.stored[parcel].trails.pop(side, None)
            if trail := board.plots[parcel].trails.get(side):
                self.stored[parcel].trails[side] = dict(trail)
        for parcel, _ in changes.guards:
            self.stored[parcel].guards = dict(board.plots[parcel].guards)

    def plots(self, parcels):
        return {parcel: deepcopy(self.stored[parcel]) for parcel in parcels if parcel in self.stored}

    def estate(self, side, parcels):
        cells = set()
        for parcel, plot in self.stored.items():
            cells.update(cells_in(parcel, plot.land.get(side, 0)), plot.trails.get(side, ()))
        reached = set()
        for cell in cells:
            if cell not in reached and parcel_of(cell) in parcels:
                reached |= connected(cell, cells)
        for parcel in set(map(parcel_of, reached)):
            if (side, parcel) not in self.given:
                self.given.add((side, parcel))
                plot = self.stored[parcel]
                yield parcel, plot.land.get(side, 0), dict(plot.trails.get(side, {}))
