"""Storing what a batch brought about, beside the map itself."""

from collections import defaultdict
from collections.abc import Sequence

from config.lib.clock import moment
from config.lib.sql import insert, upsert
from territory.games.turns import Turn
from territory.models import Event, LandChange, Standing

from .signals import turns_played


def store_results(turns: Sequence[Turn]) -> None:
    _store_history(turns)
    _store_scores(turns)
    _store_news(turns)
    turns_played.send(Turn, turns=turns)


def _store_history(turns: Sequence[Turn]) -> None:
    rows = [
        {
            **transfer._asdict(),
            "before": transfer.before or "",
            "after": transfer.after or "",
            "world_id": turn.world_id,
            "command": turn.id,
            "kind": turn.kind,
            "player_id": turn.player_id,
            "outing": turn.payload.get("outing"),
            "at": moment(turn.at),
        }
        for turn in turns
        for transfer in turn.transfers
    ]
    insert(LandChange, rows)


def _store_scores(turns: Sequence[Turn]) -> None:
    pieces: dict[tuple[int, str], int] = defaultdict(int)
    area: dict[tuple[int, str], float] = defaultdict(float)
    for turn in turns:
        for transfer in turn.transfers:
            for side, sign in ((transfer.before, -1), (transfer.after, 1)):
                if side:
                    pieces[turn.world_id, side] += sign * transfer.pieces
                    area[turn.world_id, side] += sign * transfer.area_m2
    rows = [
        {"world_id": world_id, "side_id": side, "pieces": count, "area_m2": area[world_id, side]}
        for (world_id, side), count in pieces.items()
    ]
    upsert(Standing, ["world_id", "side_id"], rows, add=["pieces", "area_m2"])


def _store_news(turns: Sequence[Turn]) -> None:
    rows = [
        {
            "world_id": turn.world_id,
            "side_id": notice.side,
            "kind": notice.kind,
            "at": moment(turn.at),
            "lat": notice.place and notice.place[0],
            "lng": notice.place and notice.place[1],
            "data": notice.data,
        }
        for turn in turns
        for notice in turn.notices
    ]
    insert(Event, rows)
