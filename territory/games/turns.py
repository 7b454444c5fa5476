"""A command as a game sees it, and what the game says came of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from clans.sides import side_key
from territory.rules.blocks import Block
from territory.rules.settings import Settings
from territory.rules.sphere import LatLng

Json = dict[str, Any]


class Order(NamedTuple):
    """A command before it is queued. `block` says which shard queues it; it may turn out to need others."""

    kind: str
    payload: Json
    block: Block = 0


class Refused(Exception):
    """The rules say no. Raised before anything is changed; `Game.refusals` has the sentence."""

    def __init__(self, reason: str, **details: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


class MustGoFirst(Exception):
    """The command reads stored results, so those of the commands before it must be stored first."""


class Notice(NamedTuple):
    side: str
    kind: str
    place: LatLng | None
    data: Json


class Transfer(NamedTuple):
    """Land that changed hands in one area. None is neutral."""

    area: str
    before: str | None
    after: str | None
    pieces: int
    area_m2: float
    shape: bytes


@dataclass(slots=True)
class Turn:
    id: int
    world_id: int
    player_id: int | None
    side: str
    kind: str
    payload: Json
    at: float
    settings: Settings
    player_state: Json
    first: bool = True
    notices: list[Notice] = field(default_factory=list)
    flashes: list[tuple[str, Json]] = field(default_factory=list)
    transfers: list[Transfer] = field(default_factory=list)
    # What a stake met, for the outing's finish screen.
    outcome: Json = field(default_factory=dict)
    # All that a stake covered, as a mask for each parcel.
    ground: dict[int, int] = field(default_factory=dict)

    def tell(self, side: str, kind: str, place: LatLng | None = None, **data: Any) -> None:
        """News for a side, worded by `territory.live.news`. A clan is told which of its members acted."""
        if side == self.side and self.player_id and side != (own := side_key(self.player_id)):
            data["member"] = own
        self.notices.append(Notice(side, kind, place, data))

    def flash(self, area: str, kind: str, side: str, place: LatLng, cells: int) -> None:
        """A passing effect for everybody who is looking at the area."""
        self.flashes.append(
            (area, {"kind": kind, "side": side, "lat": place[0], "lng": place[1], "cells": cells})
        )

    def flash_cut(self, area: str, side: str, place: LatLng) -> None:
        """A passing effect for the side that cuts, the side that is cut, and those who see both live."""
        self.flash(area, "cut", side, place, 0)
        self.flashes[-1][1]["between"] = [self.side, side]

    def recall(self, name: str, look_up: Callable[[], Any]) -> Any:
        """A fact from outside the table. It is logged with the command, so replay sees the same one."""
        if name not in self.payload:
            if not self.first:
                raise MustGoFirst
            self.payload[name] = look_up()
        return self.payload[name]
