"""What the server asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from django.db.models import Q
from django_stubs_ext import StrOrPromise
from shapely.geometry.base import BaseGeometry

from config.lib.sql import Writes
from territory.models import World
from territory.rules.blocks import Block, Box
from territory.rules.outings import Line, Move
from territory.rules.sphere import LatLng

from .canvas import Canvas
from .lots import Lots
from .turns import Json, Order, Transfer, Turn

# Area → key → an item of the live map, or None for one that is gone.
Items = dict[str, dict[str, Json | None]]
# Gives an item as one viewer may see it, or None.
Lens = Callable[[Json], Json | None]
Handler = TypeVar("Handler", bound=Callable[[Any, Turn], None])


class Reach(Protocol):
    """Asked before a table reads. It raises if the shards concerned are not held."""

    def require(self, blocks: Iterable[Block]) -> None: ...

    def require_all(self) -> None: ...


class Unlocked:
    """The reach of a reader who stores nothing: a preview, a hint, a check."""

    def require(self, blocks: Iterable[Block]) -> None:
        pass

    def require_all(self) -> None:
        pass


class Table(ABC):
    """One world as the rules see it, over the database or wholly in memory.

    A worker keeps it between batches while nobody else holds its shards. If a command raises anything but
    `Refused`, it is thrown away and the transaction rolled back, so it needs no undo of its own.
    """

    @property
    @abstractmethod
    def weight(self) -> int:
        """Roughly how many rows it holds in memory."""

    @abstractmethod
    def require_all(self) -> None:
        """For a command about a whole side or world, which nobody may add to meanwhile."""

    @abstractmethod
    def expect(self, turns: Sequence[Turn]) -> None:
        """Reads in bulk what these commands are sure to need from their own blocks."""

    @abstractmethod
    def take_transfers(self) -> list[Transfer]:
        """The land that changed hands since the last call."""

    @abstractmethod
    def save(self, writes: Writes) -> Items:
        """Writes what changed since the last call, and returns it as items of the live map."""

    @abstractmethod
    def dump(self) -> Json:
        """The whole world, as section → key → JSON value. Equal worlds give equal dumps."""

    @abstractmethod
    def scores(self) -> dict[str, tuple[int, float]]:
        """Each side's pieces and square metres, counted afresh from the whole world."""


class Drafting(NamedTuple):
    """How a game is played whose land is drawn point by point."""

    # The move that sets each point and the one that takes it back, in order.
    sets: tuple[str, ...]
    cancels: tuple[str, ...]
    # The move that makes land of a whole draft, and how near to its first point that is played.
    closes: str
    near_m: float
    # A player's points so far, by the ids of world and player.
    points_of: Callable[[int, int], list[LatLng]]

    @property
    def moves(self) -> tuple[str, ...]:
        return *self.sets, self.closes


class Game(ABC):
    """Besides its own moves, every game plays `join`, `leave`, `release`, `expire`, `bases` and `whistle`."""

    name: str
    moves: tuple[str, ...]
    refusals: Mapping[str, StrOrPromise]
    lots: Lots
    # The reason that an outing is given for gaining nothing where it stakes nothing.
    unstaked: str
    # Sentences for the kinds of event that this game alone has.
    news: Mapping[str, StrOrPromise] = {}
    drafting: Drafting | None = None
    # The kinds of command that write nothing before the table is saved, and so need no savepoint.
    only_in_memory: frozenset[str] = frozenset()

    def __init__(self) -> None:
        self.handlers: dict[str, Callable[[Any, Turn], None]] = {}

    def plays(self, *kinds: str) -> Callable[[Handler], Handler]:
        """Registers the function that plays commands of these kinds on a table."""

        def register(handler: Handler) -> Handler:
            self.handlers.update(dict.fromkeys(kinds, handler))
            return handler

        return register

    def play(self, table: Table, turn: Turn) -> None:
        """The one way in which a world changes, live and in replay."""
        self.handlers[turn.kind](table, turn)
        turn.transfers = table.take_transfers()

    @abstractmethod
    def open(self, world_id: int, reach: Reach) -> Table:
        """A table over the database."""

    @abstractmethod
    def restore(self, dump: Json) -> Table:
        """A table in memory, from a dump or from {}."""

    @abstractmethod
    def order(self, world: World, do: str, place: LatLng | None) -> Order:
        """The command for one of `moves`. Raises `Refusal` if it is ill-formed."""

    @abstractmethod
    def place_of(self, payload: Json) -> LatLng:
        """Where the move that `order` made was played."""

    @abstractmethod
    def follow(self, world: World, moves: Sequence[Move]) -> list[Order]:
        """The commands for a stretch of walking."""

    def stakes(self, world: World) -> bool:
        """Whether an outing takes land when it ends."""
        return False

    def stake(self, world: World, outing: int, fence: Sequence[Line], neutral: bool) -> list[Order]:
        """The commands for an outing's end. With `neutral` they take no rival's land in any world."""
        return []

    @abstractmethod
    def may_be_overdue(self, now: float) -> Q:
        """The worlds that are worth asking for `overdue`."""

    @abstractmethod
    def overdue(self, world: World, now: float) -> list[Order]:
        """`expire` commands for whatever seems to have outlived its time."""

    @abstractmethod
    def areas_in(self, world: World, box: Box) -> list[str] | None:
        """The areas of the live map that a view needs, or None if it is too wide."""

    @abstractmethod
    def box_of(self, area: str) -> Box:
        """A box round everything that the area can hold."""

    @abstractmethod
    def snapshot(self, world_id: int, areas: Collection[str]) -> Items:
        """The stored items of these areas, with what is hidden: see `territory.live.audience`."""

    @abstractmethod
    def place_of_mark(self, mark: Any) -> LatLng:
        """Where a cell of a trail, or a point of a draft, lies."""

    @abstractmethod
    def line_item(self, side: str, marks: Sequence[Any], shown: Sequence[bool]) -> Json | None:
        """A trail or a draft for somebody who may see only some of its marks."""

    def has_wide_land(self, world: World) -> bool:
        """Whether some lies in an area that spans too many tiles to be painted ahead."""
        return False

    @abstractmethod
    def paint(self, world: World, canvases: Sequence[Canvas], wide: bool) -> None:
        """Paints the land of the areas that are wide, or of those that are not."""

    @abstractmethod
    def summary(
        self, world: World, player_id: int, side: str, pieces: int, player_state: Json, lens: Lens
    ) -> Json:
        """The game's part of the `me` route."""

    @abstractmethod
    def outlook(
        self,
        world: World,
        side: str,
        player_state: Json,
        place: LatLng,
        player_id: int | None = None,
        lens: Lens | None = None,
    ) -> Json:
        """What closing now would gain, with the player's own doorsteps, and the nearest own land.

        It rests on nothing that the asker's `lens` hides. Bots have none, and are told only of land.
        """

    @abstractmethod
    def land_in(self, world: World, view: Box) -> dict[str, float]:
        """Each side's square metres in a view, which begins in [-180°, 180°) and spans at most the globe."""

    @abstractmethod
    def shapes(self, world: World, side: str | None = None) -> Iterator[tuple[str, BaseGeometry]]:
        """Land as pairs of a side and a valid shape in longitude and latitude, cut at the antimeridian."""
