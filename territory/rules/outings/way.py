"""The way that a player steps: their legs, with straight lines in place of those inside a doorstep."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from territory.rules.outings.doorsteps import RADIUS_M, Door, door_at, edge
from territory.rules.sphere import LatLng, distance_m
from territory.rules.walking import Fences, Leg, Limits


class Stride(NamedTuple):
    """A line to step along, or with no `start` a jump.

    A jump that is `first` is joined to own land or trail nearby, one with a `door` to any in that doorstep.
    """

    outing: int
    start: LatLng | None
    end: LatLng
    time: float
    cuts: bool
    first: bool = False
    door: LatLng | None = None


class Homing(NamedTuple):
    """The player came in at `entry`, and steps from there to own land in the doorstep.

    That happens if they stand on own land somewhere along the line `stands`, or with no such line at once.
    """

    outing: int
    entry: LatLng
    door: LatLng
    time: float
    cuts: bool
    stands: tuple[LatLng, LatLng] | None = None


Move = Stride | Homing


@dataclass(slots=True)
class Way:
    """`entry` is where the player came into the doorstep that they are `inside`, if they walked in."""

    inside: bool = False
    entry: LatLng | None = None

    def follow(
        self, outing: int, leg: Leg, doors: Sequence[Door], limits: Limits, fences: Fences
    ) -> list[Move]:
        door, left = door_at(doors, leg.end), leg.start and door_at(doors, leg.start)
        if leg.gap or (leg.start is None and not door):
            self.inside, self.entry = bool(left), None
        was_inside, self.inside = self.inside, door is not None
        start, end = leg.start, leg.end
        if start is None:
            return [] if door else [Stride(outing, None, end, leg.time, leg.cuts, leg.first)]
        if left and not was_inside:
            self.entry = start  # The doorstep was made while the player stood there.

        moves: list[Move] = []
        if left and not door:
            start = edge(doors, end, start)
        if (left and not door) or (was_inside and not left):
            moves.append(self._leave(outing, leg, start, left, limits, fences))
        if door and not left:
            self.entry = end = edge(doors, start, end)
        if not (left and door):
            moves.append(Stride(outing, start, end, leg.time, leg.cuts))
        if door and self.entry and _is_clear(door, fences):
            moves.append(Homing(outing, self.entry, door.centre, leg.time, leg.cuts, (start, leg.end)))
        return moves

    def finish(
        self, outing: int, place: LatLng, time: float, cuts: bool, doors: Sequence[Door], fences: Fences
    ) -> list[Move]:
        door = door_at(doors, place)
        if door and self.entry and _is_clear(door, fences):
            return [Homing(outing, self.entry, door.centre, time, cuts)]
        return []

    def _leave(
        self, outing: int, leg: Leg, place: LatLng, door: Door | None, limits: Limits, fences: Fences
    ) -> Stride:
        """With no `door`, the doorstep that the player was in has ceased to be private."""
        entry, self.entry = self.entry, None
        if entry and not fences.part(entry, place):
            return Stride(
                outing, entry, place, leg.time, leg.cuts and distance_m(entry, place) <= limits.cut_m
            )
        if door:
            joined = door.centre if _is_clear(door, fences) else None
            return Stride(outing, None, place, leg.time, leg.cuts, door=joined)
        return Stride(outing, None, place, leg.time, leg.cuts, not fences.is_quiet(place, limits.near_m))


def _is_clear(door: Door, fences: Fences) -> bool:
    """A line to the nearest own land might run through a quiet zone that lies in the doorstep."""
    return not fences.is_quiet(door.centre, RADIUS_M)
