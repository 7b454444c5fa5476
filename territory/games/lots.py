"""Land in the units in which it fades, and in which a season's end takes it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from shapely.geometry.base import BaseGeometry

from territory.models import World
from territory.rules.blocks import Block
from territory.rules.ownership import Patch
from territory.rules.sphere import LatLng
from territory.rules.walking import Circle

from .turns import Order, Transfer, Turn


class Lot(NamedTuple):
    """`corners` go round all the land that the lot can hold."""

    key: str
    block: Block
    corners: Sequence[LatLng]


class Lots(ABC):
    """One game's lots. A `table` is that game's own."""

    @abstractmethod
    def of(self, transfer: Transfer) -> Lot:
        """The lot in which this land changed hands."""

    @abstractmethod
    def patch(self, area: str, shape: bytes | memoryview) -> Patch:
        """The land of a transfer, as the history is reckoned."""

    @abstractmethod
    def outline(self, area: str, shape: bytes) -> BaseGeometry:
        """The land of a transfer, as a valid shape in longitude and latitude, cut at the antimeridian."""

    @abstractmethod
    def rings(self, area: str, shape: bytes) -> list[Sequence[LatLng]]:
        """The corners of each cell or triangle of a transfer."""

    @abstractmethod
    def held(self, world_id: int, side: str, keys: Collection[str]) -> dict[str, LatLng]:
        """A spot on the side's stored land, in each of these lots where it still has any."""

    @abstractmethod
    def area_m2(self, world_id: int, side: str, keys: Collection[str]) -> float:
        """How much the side holds in these lots."""

    def whereabouts(self, turn: Turn) -> LatLng | None:
        """Where a command shows its player to be, if it can be given without a fix."""
        return None

    @abstractmethod
    def give_up(self, table: Any, side: str, keys: Collection[str]) -> float:
        """Makes the side's land in these lots neutral. Returns the square metres lost."""

    @abstractmethod
    def ceding(
        self, world: World, side: str, gains: Iterable[tuple[str, bytes]], circle: Circle
    ) -> tuple[list[Order], float]:
        """The `cede` commands for what the side still holds of these gains in a circle, and its area.

        A gain is a transfer's area and shape. The commands name only land, so the log never has the circle.
        """

    @abstractmethod
    def clear(self, table: Any) -> None:
        """Removes all that any side has. Protected zones stay."""
