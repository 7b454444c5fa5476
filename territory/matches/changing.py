"""Changing a match, one change at a time, and telling its open pages."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import orjson
from django.db import transaction

from clans.sides import TEAM, role_of, side_key
from config.lib import clock
from territory.games.turns import Json, Turn
from territory.live.broadcast import Message, match_group, publish, side_group
from territory.models import Match

from .access import no_such_match
from .describing import message_of, spell_time, summary


@contextmanager
def changing(match: Match) -> Iterator[Match]:
    """The match as it is under its lock, which is taken before any player's. It is then saved."""
    with transaction.atomic():
        locked = Match.objects.select_for_update(no_key=True, of=["self"]).select_related("world")
        if (fresh := locked.filter(pk=match.pk).first()) is None:
            raise no_such_match()
        yield fresh
        fresh.save()
        announce([match.pk])


def announce(match_ids: Iterable[int]) -> None:
    transaction.on_commit(partial(_tell_of, set(match_ids)), robust=True)


def announce_place(match: Match, player_id: int) -> None:
    message = _relay(side_group(match.pk, side_key(player_id)), {"type": "seat"})
    transaction.on_commit(partial(publish, [message]))


def announce_message(match: Match) -> None:
    def tell() -> None:
        told = {"type": "message", "now": spell_time(clock.now()), "message": message_of(match)}
        publish([_relay(match_group(match.pk), told, to_watchers=False)])

    transaction.on_commit(tell)


def follow_scores(turns: Sequence[Turn], **_: Any) -> None:
    moved = ((turn.world_id, one.after or "") for turn in turns for one in turn.transfers)
    if match_ids := {world_id for world_id, side in moved if role_of(side) == TEAM}:
        announce(match_ids)


def _tell_of(match_ids: set[int]) -> None:
    matches = Match.objects.filter(pk__in=match_ids).select_related("world").defer("world__bounds")
    publish([_relay(match_group(match.pk), {"type": "match", **summary(match)}) for match in matches])


def _relay(group: str, message: Json, to_watchers: bool = True) -> Message:
    # No player has the number 0, and a watcher's is None.
    skip = 0 if to_watchers else None
    return group, {"type": "relay", "text": orjson.dumps(message).decode(), "skip": skip}
