"""The private circles round the places where a player's outings start and end."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import cos, radians, sin, sqrt, tau
from random import Random
from typing import NamedTuple

from territory.rules.blocks import wrap_lng
from territory.rules.sphere import LatLng, distance_m
from territory.rules.walking import Circle
from territory.rules.walking.fences import METRES_PER_DEGREE

RADIUS_M = 300
SHIFT_M = 200
# A place this far inside a doorstep makes no other: several circles round one door would narrow it down.
WELL_INSIDE_M = 50
NEAR_BASE_M = 150
# JavaScript holds whole numbers of this size exactly.
KEY_BITS = 52

_RADIUS_DEGREES = RADIUS_M / METRES_PER_DEGREE


class Door(NamedTuple):
    """A doorstep. Its centre is not the true place."""

    key: int
    lat: float
    lng: float
    private: bool = True

    @property
    def centre(self) -> LatLng:
        return self.lat, self.lng

    @property
    def circle(self) -> Circle:
        return Circle(self.lat, self.lng, RADIUS_M)

    def holds(self, place: LatLng, margin_m: float = 0) -> bool:
        return (
            abs(place[0] - self.lat) <= _RADIUS_DEGREES
            and distance_m((self.lat, self.lng), place) <= RADIUS_M - margin_m
        )


class Base(NamedTuple):
    """Where and when the player founded, and so chose to be seen."""

    lat: float
    lng: float
    at: float


def shifted(place: LatLng, within_m: float, random: Random) -> LatLng:
    """Anywhere within that distance, evenly."""
    degrees, bearing = within_m * sqrt(random.random()) / METRES_PER_DEGREE, tau * random.random()
    lat = max(-90.0, min(90.0, place[0] + degrees * cos(bearing)))
    return lat, wrap_lng(place[1] + degrees * sin(bearing) / cos(radians(place[0])))


def door_at(doors: Iterable[Door], place: LatLng) -> Door | None:
    for door in doors:
        if door.holds(place):
            return door
    return None


def edge(doors: Iterable[Door], outside: LatLng, inside: LatLng) -> LatLng:
    """Where the line from a place outside all these doorsteps to one inside first meets any of them."""
    across = cos(radians(inside[0]))
    north, east = inside[0] - outside[0], wrap_lng(inside[1] - outside[1])
    share, length = 1.0, north**2 + (east * across) ** 2
    for door in doors:
        y, x = outside[0] - door.lat, wrap_lng(outside[1] - door.lng) * across
        towards = -(x * east * across + y * north)
        room = towards**2 - length * (x * x + y * y - _RADIUS_DEGREES**2)
        if towards > 0 and room >= 0:
            share = min(share, max(0.0, (towards - sqrt(room)) / length))
    return outside[0] + share * north, wrap_lng(outside[1] + share * east)


@dataclass
class Doors:
    """One player's doorsteps and bases as one world sees them, and what has changed among them."""

    random: Random
    known: list[Door] = field(default_factory=list)
    bases: list[Base] = field(default_factory=list)
    made: list[Door] = field(default_factory=list)
    unmade: list[int] = field(default_factory=list)
    in_force: bool = True

    @property
    def private(self) -> list[Door]:
        return [door for door in self.known if door.private]

    def wanted_at(self, place: LatLng) -> bool:
        if not self.in_force:
            return False
        return not any(door.holds(place, WELL_INSIDE_M) for door in self.known) and not any(
            distance_m((base.lat, base.lng), place) <= NEAR_BASE_M for base in self.bases
        )

    def draw(self, place: LatLng) -> Door | None:
        """A doorstep for this place if it needs one. It is not kept yet."""
        if not self.wanted_at(place):
            return None
        return Door(self.random.getrandbits(KEY_BITS), *shifted(place, SHIFT_M, self.random))

    def keep(self, door: Door) -> None:
        self.known.append(door)
        self.made.append(door)

    def drop(self, key: int) -> None:
        """One that the player has marked since is theirs to keep."""
        if any(door.key == key and door.private for door in self.known):
            self.known[:] = [door for door in self.known if door.key != key]
            self.made[:] = [door for door in self.made if door.key != key]
            self.unmade.append(key)
