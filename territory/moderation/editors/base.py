"""What moderation asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet
from django_stubs_ext import StrOrPromise
from shapely.geometry.base import BaseGeometry

from territory.games.base import Game
from territory.games.turns import Json, Turn
from territory.models import LandChange, World
from territory.rules.ownership import Patch
from territory.rules.sphere import LatLng

from ..outlines import Outline

# Who takes a side's place today: the side itself, the clan that it joined, or nobody.
Heirs = Mapping[str, str | None]


@dataclass
class Work:
    """An editor's notes on one command."""

    # By side: square metres gained less those lost, and trail removed (or, if negative, put back).
    land: dict[str, float] = field(default_factory=dict)
    trails: dict[str, int] = field(default_factory=dict)
    places: dict[str, LatLng] = field(default_factory=dict)
    zones: int = 0
    # What changed besides land, in the editor's own form, for undo. Those under "trails" are forgotten in
    # time, and "sides" may list sides whose heirs the undo will need.
    marks: Json = field(default_factory=dict)
    skipped: list[Patch] = field(default_factory=list)
    skipped_marks: int = 0

    def note(self, side: str | None, place: LatLng, area_m2: float = 0, trail: int = 0) -> None:
        if side:
            self.places.setdefault(side, place)
            self.land[side] = self.land.get(side, 0) + area_m2
            self.trails[side] = self.trails.get(side, 0) + trail


class Editor(ABC):
    """The methods that take a table are replayed, so they read nothing else."""

    game: Game
    # The edits that are drawn on the map, each with a line of advice.
    tools: Mapping[str, StrOrPromise]
    pieces: StrOrPromise
    trails: StrOrPromise
    refusals: Mapping[str, StrOrPromise] = {}
    # The fields of a world that this game alone reads.
    settings: tuple[str, ...]

    @abstractmethod
    def select(self, world: World, action: str, outline: Outline, piece: Any) -> Json:
        """What a drawn edit's command must hold. Raises `Refusal` if it is too large."""

    @abstractmethod
    def draw(self, table: Any, turn: Turn, work: Work) -> None:
        """Plays one of `tools`, or `unprotect`, whose payload is that of the zone's outline."""

    @abstractmethod
    def hold_all(self, table: Any) -> None:
        """Stops all play, so that the history can be read."""

    @abstractmethod
    def restore(self, table: Any, land: Sequence[tuple[Patch, str | None]], back: Json, work: Work) -> None:
        """Gives land back, reverses the `marks` of `back` that still stand, and removes its `laid` trail.

        What it cannot do it notes as skipped.
        """

    @abstractmethod
    def laid_by(self, world_id: int, player_id: int, since: float) -> Json:
        """What `restore` needs in order to remove the trail that a player has laid. It holds no position."""

    def blocked_by(self, changes: QuerySet[LandChange], void: QuerySet[LandChange]) -> set[int]:
        """The commands among `void` whose land may have had to wait for that of `changes` to go."""
        return set()

    @abstractmethod
    def shape(self, patch: Patch, rough: bool) -> BaseGeometry:
        """In longitude and latitude. `rough` is asked for when there are very many pieces to show."""

    @abstractmethod
    def history(self, world: World, place: LatLng) -> Iterator[LandChange]:
        """The changes to the land at a place, newest first."""

    @abstractmethod
    def zones(self, world: World) -> Iterable[int]:
        """The zones in force, each by the id of the command that drew it."""

    def handles(self, world: World, place: LatLng) -> list[Json]:
        """What can be reshaped at a place: each with its `piece` and `outline`."""
        return []
