"""The doorsteps that a command's captures need, and the log's record of them."""

from collections.abc import Collection, Iterable

from territory.games.turns import Turn
from territory.models import Doorstep, World
from territory.models.doorsteps import RADIUS_M
from territory.rules import hexes
from territory.rules.hexes import Masks
from territory.rules.sphere import LatLng

from .table import HexTable


def cells_of(centres: Iterable[LatLng], resolution: int) -> Masks:
    circles = (hexes.doorsteps.circle((lat, lng), RADIUS_M, resolution) for lat, lng in centres)
    return hexes.grid.union(pair for circle in circles for pair in circle.items())


def look_up(world_id: int, player_ids: Iterable[int], line: Masks) -> list[LatLng]:
    """The centres of those of these players' doorsteps that can bear on a route or a fence."""
    circles = Doorstep.objects.circles(world_id, sorted(player_ids)).values()
    return hexes.doorsteps.near([(one.lat, one.lng) for own in circles for one in own], RADIUS_M, line)


def of_players(world: World, player_ids: Collection[int]) -> hexes.Doorsteps:
    """For trying a move out: nothing is logged."""
    return lambda line: cells_of(look_up(world.pk, player_ids, line), world.resolution)


class Logged:
    """The `Doorsteps` of one command. What it looks up goes into the payload, so replay sees the same.

    A command may capture several times, each along a route that other players laid. A doorstep that only a
    later capture brought in is logged as `[lat, lng, captures before it]`, and does not bear on those.
    """

    def __init__(self, table: HexTable, turn: Turn) -> None:
        self._table, self._turn = table, turn
        self._asks = bool(table.stored) and "outing" in turn.payload and "doorsteps" not in turn.payload
        self._captures = 0

    def __call__(self, line: Masks) -> Masks:
        turn, before = self._turn, self._captures
        self._captures += 1
        if self._asks:
            logged = turn.payload.setdefault("doorsteps", [])
            known = {(lat, lng) for lat, lng, *_ in logged}
            for centre in look_up(turn.world_id, self._players(line), line):
                if centre not in known:
                    logged.append([*centre, before] if before else [*centre])
        listed = turn.payload.get("doorsteps", ())
        centres = ((lat, lng) for lat, lng, *since in listed if not since or since[0] <= before)
        return cells_of(centres, turn.settings.resolution)

    def _players(self, line: Masks) -> set[int]:
        turn, board = self._turn, self._table.board
        players = {turn.player_id} if turn.player_id else set()
        if turn.kind != "stake":  # a fence is the player's own, whoever's trail lies near
            board.load(line)
            players.update(*(board.plots[parcel].layers.get(turn.side, ()) for parcel in line))
        return players
