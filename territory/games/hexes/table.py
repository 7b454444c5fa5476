"""A hex world on a board, over the database or in memory."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from config.lib.sql import Writes
from territory.games.base import Items, Table
from territory.games.turns import Json, Transfer, Turn
from territory.rules import hexes
from territory.rules.hexes import Board, Cell, Guard, Mask, Side

from .masks import pack
from .places import block_of
from .signs import Sign, Signs
from .source import Stored
from .writing import Slot, write


class HexTable(Table):
    def __init__(self, stored: Stored | None = None) -> None:
        self.stored = stored
        self.board = Board(stored)
        self.signs: dict[Slot, Signs] = stored.signs if stored else defaultdict(dict)
        self._transfers: list[hexes.ParcelTransfer] = []
        self._land: set[Slot] = set()
        self._trails: set[Slot] = set()
        self._guards: set[Slot] = set()
        # Where each side's trails and shields changed since the last save; the database knows of the rest.
        self._marked: dict[Side, set[Cell]] = defaultdict(set)

    @classmethod
    def restore(cls, dump: Json) -> "HexTable":
        table = cls()
        board = table.board
        for name, mask in dump.get("land", {}).items():
            parcel, side = _slot(name)
            board.give(parcel, int(mask, 16), side)
        for name, trail in dump.get("trails", {}).items():
            layers = dump.get("layers", {}).get(name, ())
            for cell, laid_at in trail.items():
                board.lay(_slot(name)[1], hexes.parse(cell), laid_at, layers)
        for name, (mask, side, until) in dump.get("guards", {}).items():
            board.set_guard(*_slot(name), Guard(int(mask, 16), side, until))
        table.take_transfers()
        return table

    @property
    def weight(self) -> int:
        return len(self.board.plots) + (self.stored.rows_read if self.stored else 0)

    def expect(self, turns: Sequence[Turn]) -> None:
        walks = (turn.payload["cells"] for turn in turns if turn.kind == "steps")
        self.board.load(
            parcel
            for cells in walks
            for parcel in set(map(hexes.parcel_of, cells))
            if block_of(parcel) == block_of(hexes.parcel_of(cells[-1]))
        )

    def require(self, parcels: Iterable[Cell]) -> None:
        """Loading asks only once for a parcel, but borders are proposed from what each command needed."""
        if self.stored:
            self.stored.reach.require(map(block_of, parcels))

    def require_all(self) -> None:
        """For a command about a whole side or world, which nobody may add to meanwhile."""
        if self.stored:
            self.stored.reach.require_all()

    def everywhere(self, side: Side | None = None) -> list[Cell]:
        """Loads and lists every parcel where a side, or anybody, may have anything."""
        self.require_all()
        if self.stored:
            self.board.load(self.stored.parcels_with(["parcel", "trail", "guard"], side))
        return sorted(self.board.plots)

    def marks_of(self, side: Side, table: Literal["trail", "guard"]) -> list[Cell]:
        """Loads and lists the parcels where the side may have a trail, or a shield."""
        self._note_changes()
        found = set(self._marked[side])
        if self.stored:
            found.update(self.stored.parcels_with([table], side))
            self.board.load(found)
        return sorted(found)

    def sign(self, side: Side, cells: Iterable[Cell], sign: Sign) -> None:
        """Notes who laid those of these cells that are the side's trail."""
        for cell in cells:
            if self.board.has_trail(side, cell):
                self.signs[hexes.parcel_of(cell), side][cell] = sign

    def moved(self) -> Sequence[hexes.ParcelTransfer]:
        """The land that the command being played has moved so far, in order."""
        self._note_changes()
        return self._transfers

    def _note_changes(self) -> None:
        changes = self.board.take_changes()
        self._transfers += changes.transfers
        self._trails |= changes.trails
        self._guards |= changes.guards
        for parcel, side in changes.trails:
            self._marked[side].add(parcel)
        for parcel, key in changes.guards:
            if (guard := self.board.plots[parcel].guards.get(key)) and guard.side:
                self._marked[guard.side].add(parcel)

    def take_transfers(self) -> list[Transfer]:
        self._note_changes()
        moved, self._transfers = self._transfers, []
        self.require(one.parcel for one in moved)
        self._land.update((one.parcel, side) for one in moved for side in (one.before, one.after) if side)
        return [
            Transfer(
                hexes.spell(one.parcel), one.before, one.after, *_score(one.parcel, one.mask), pack(one.mask)
            )
            for one in moved
        ]

    def save(self, writes: Writes) -> Items:
        assert self.stored
        items = write(
            writes, self.stored.world_id, self.board, self.signs, self._land, self._trails, self._guards
        )
        self._land, self._trails, self._guards = set(), set(), set()
        self._marked.clear()
        return items

    def dump(self) -> Json:
        dump: Json = {"land": {}, "trails": {}, "guards": {}}
        for parcel in self.everywhere():
            plot, name = self.board.plots[parcel], hexes.spell(parcel)
            for side, mask in plot.land.items():
                dump["land"][f"{name} {side}"] = f"{mask:x}"
            for side, trail in plot.trails.items():
                dump["trails"][f"{name} {side}"] = {hexes.spell(cell): at for cell, at in trail.items()}
            for side, layers in plot.layers.items():
                dump.setdefault("layers", {})[f"{name} {side}"] = sorted(layers)
            for key, guard in plot.guards.items():
                dump["guards"][f"{name} {key}"] = [f"{guard.mask:x}", guard.side, guard.until]
        return dump

    def scores(self) -> dict[str, tuple[int, float]]:
        scores: dict[str, tuple[int, float]] = {}
        for parcel in self.everywhere():
            for side, mask in self.board.plots[parcel].land.items():
                (cells, area), (more, larger) = scores.get(side, (0, 0.0)), _score(parcel, mask)
                scores[side] = cells + more, area + larger
        return scores


def _score(parcel: Cell, mask: Mask) -> tuple[int, float]:
    return mask.bit_count(), mask.bit_count() * hexes.cell_area(parcel)


def _slot(name: str) -> Slot:
    parcel, rest = name.split()
    return hexes.parse(parcel), rest
