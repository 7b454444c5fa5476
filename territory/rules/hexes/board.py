"""The state of a hex world: land, trails and guards by parcel, fetched from a source as play reaches them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from . import grid, parcels
from .estate import Estate
from .grid import Cell, Mask, Side


@dataclass(frozen=True)
class Guard:
    """Protects cells from everyone but `side`, while the time is before `until`."""

    mask: Mask
    side: Side | None = None
    until: float | None = None


@dataclass
class Plot:
    """Everything in one parcel. A trail maps each of its cells to the time when it was laid.

    `layers` are the players who have added to a side's trail here since it last had none.
    """

    land: dict[Side, Mask] = field(default_factory=dict)
    trails: dict[Side, dict[Cell, float]] = field(default_factory=dict)
    guards: dict[str, Guard] = field(default_factory=dict)
    layers: dict[Side, frozenset[int]] = field(default_factory=dict)

    def protected_from(self, side: Side, now: float) -> Mask:
        mask = 0
        for guard in self.guards.values():
            if guard.side != side and (guard.until is None or now < guard.until):
                mask |= guard.mask
        return mask


@dataclass(frozen=True)
class ParcelTransfer:
    parcel: Cell
    before: Side | None
    after: Side | None
    mask: Mask


@dataclass
class Changes:
    transfers: list[ParcelTransfer] = field(default_factory=list)
    trails: set[tuple[Cell, Side]] = field(default_factory=set)
    guards: set[tuple[Cell, str]] = field(default_factory=set)


class Source(Protocol):
    """Stored state. If either call raises, the board is left half changed and must be thrown away."""

    def plots(self, parcels: Collection[Cell]) -> Mapping[Cell, Plot]:
        """The plots of these parcels, which become the board's own. A missing one is empty."""

    def estate(self, side: Side, parcels: Collection[Cell]) -> Iterable[tuple[Cell, Mask, dict[Cell, float]]]:
        """At least all of the side's land and trail connected to these parcels, less any given before."""


class Board:
    def __init__(self, source: Source | None = None) -> None:
        self.plots: dict[Cell, Plot] = {}
        self._source = source
        self._estates: defaultdict[Side, Estate] = defaultdict(Estate)
        self._grown: defaultdict[Side, set[Cell]] = defaultdict(set)
        self._changes = Changes()

    def load(self, parcels: Iterable[Cell]) -> None:
        missing = {parcel for parcel in parcels if parcel not in self.plots}
        stored = self._source.plots(missing) if self._source is not None and missing else {}
        for parcel in missing:
            plot = self.plots[parcel] = stored.get(parcel) or Plot()
            for side, mask in plot.land.items():
                self._estates[side].set_land(parcel, mask)
            for side, trail in plot.trails.items():
                self._estates[side].trail[parcel] = trail

    def plot(self, parcel: Cell) -> Plot:
        if parcel not in self.plots:
            self.load([parcel])
        return self.plots[parcel]

    def owner(self, cell: Cell) -> Side | None:
        bit = grid.bit_of(cell)
        for side, mask in self.plot(grid.parcel_of(cell)).land.items():
            if mask >> bit & 1:
                return side
        return None

    def has_trail(self, side: Side, cell: Cell) -> bool:
        return cell in self.plot(grid.parcel_of(cell)).trails.get(side, ())

    def branch(self, side: Side, cell: Cell) -> dict[Cell, float]:
        """The branch through a cell, with the time when each of its cells was laid."""
        branch: dict[Cell, float] = {}
        wave = [cell]
        while wave:
            self.load(map(grid.parcel_of, wave))
            ahead, wave = wave, []
            while ahead:
                cell = ahead.pop()
                if cell in branch:
                    continue
                plot = self.plots.get(grid.parcel_of(cell))
                if plot is None:
                    wave.append(cell)
                elif cell in (trail := plot.trails.get(side, {})):
                    branch[cell] = trail[cell]
                    ahead += grid.neighbours(cell)
        return branch

    def estate(self, side: Side, around: Collection[Cell]) -> Estate:
        """The side's estate, complete as far as it is connected to these parcels."""
        estate = self._estates[side]
        if self._source is not None:
            for parcel, land, trail in self._source.estate(side, {*around, *self._new_contacts(side)}):
                if parcel not in self.plots:
                    estate.set_land(parcel, land)
                    if trail:
                        estate.trail[parcel] = trail
        return estate

    def _new_contacts(self, side: Side) -> set[Cell]:
        """Parcels that the side may have joined up by moves which the source has not seen yet."""
        contacts = set()
        for parcel in self._grown.pop(side, ()):
            plot = self.plots[parcel]
            held = plot.land.get(side, 0) | grid.masks_of(plot.trails.get(side, ())).get(parcel, 0)
            if held:
                contacts.add(parcel)
                contacts.update(other for other, seam in parcels.seams(parcel).items() if held & seam.near)
        return contacts

    def give(self, parcel: Cell, mask: Mask, side: Side | None) -> dict[Side | None, int]:
        """The one way to change land. Ignores guards. Returns how many cells each former owner lost."""
        plot = self.plot(parcel)
        own = 0 if side is None else plot.land.get(side, 0)
        neutral = gained = mask & grid.full_mask(parcel) & ~own
        losses: dict[Side | None, Mask] = {}
        for rival, held in list(plot.land.items()):
            if lost := held & gained:
                losses[rival] = lost
                neutral ^= lost
                self._set_land(parcel, rival, held ^ lost)
        if side is not None and gained:
            if neutral:
                losses[None] = neutral
            self._set_land(parcel, side, own | gained)
            self._grown[side].add(parcel)
            if trail := plot.trails.get(side):
                self.clear_trail(side, [cell for cell in trail if gained >> grid.bit_of(cell) & 1])
        self._changes.transfers += [
            ParcelTransfer(parcel, before, side, lost) for before, lost in losses.items()
        ]
        return {before: lost.bit_count() for before, lost in losses.items()}

    def _set_land(self, parcel: Cell, side: Side, mask: Mask) -> None:
        if mask:
            self.plots[parcel].land[side] = mask
        else:
            del self.plots[parcel].land[side]
        self._estates[side].set_land(parcel, mask)

    def lay(self, side: Side, cell: Cell, time: float, layers: Collection[int] = ()) -> None:
        """Make a cell outside the side's land its trail. A cell that already is keeps its time."""
        self.lay_in_parcel(side, [cell], time, layers)

    def lay_in_parcel(self, side: Side, cells: Sequence[Cell], time: float, layers: Collection[int]) -> None:
        parcel = grid.parcel_of(cells[0])
        plot = self.plot(parcel)
        if (trail := plot.trails.get(side)) is None:
            trail = plot.trails[side] = self._estates[side].trail[parcel] = {}
        if fresh := {cell: time for cell in cells if cell not in trail}:
            trail |= fresh
            if layers:
                plot.layers[side] = plot.layers.get(side, frozenset()).union(layers)
            self._changes.trails.add((parcel, side))
            self._grown[side].add(parcel)

    def clear_trail(self, side: Side, cells: Iterable[Cell]) -> None:
        doomed = set(cells)
        self.load(parcels_met := set(map(grid.parcel_of, doomed)))
        for parcel in parcels_met:
            trails = self.plots[parcel].trails
            trail = trails.get(side, {})
            if gone := trail.keys() & doomed:
                for cell in gone:
                    del trail[cell]
                self._changes.trails.add((parcel, side))
                if not trail:
                    del trails[side], self._estates[side].trail[parcel]
                    self.plots[parcel].layers.pop(side, None)

    def set_guard(self, parcel: Cell, key: str, guard: Guard | None) -> None:
        guards = self.plot(parcel).guards
        if guard == guards.get(key):
            return
        if guard is None:
            del guards[key]
        else:
            guards[key] = guard
        self._changes.guards.add((parcel, key))

    def take_changes(self) -> Changes:
        """What has changed since the last call."""
        changes, self._changes = self._changes, Changes()
        return changes

    def scratch(self) -> "Board":
        """A board that starts as this one stands, for trying moves out. Valid until this one changes."""
        return Board(_Copies(self))


class _Copies:
    def __init__(self, board: Board) -> None:
        self._board = board

    def plots(self, parcels: Collection[Cell]) -> Mapping[Cell, Plot]:
        self._board.load(parcels)
        copies = {}
        for parcel in parcels:
            plot = self._board.plots[parcel]
            trails = {side: dict(trail) for side, trail in plot.trails.items()}
            copies[parcel] = Plot(dict(plot.land), trails, dict(plot.guards), dict(plot.layers))
        return copies

    def estate(self, side: Side, parcels: Collection[Cell]) -> Iterable[tuple[Cell, Mask, dict[Cell, float]]]:
        estate = self._board.estate(side, parcels)
        return [(p, estate.land.get(p, 0), estate.trail.get(p, {})) for p in {*estate.land, *estate.trail}]
