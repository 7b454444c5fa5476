"""Noting who is to be told of a batch. It takes one query, and none unless there is such news."""

from collections.abc import Sequence

import orjson
from django.utils import timezone

from clans.sides import TEAM, number_of, role_of
from config.lib.clock import moment
from config.lib.sql import query
from territory.games.turns import Json, Turn
from territory.rankings.feed import CUTS

from .models import Alarm, Subscription

KINDS = {*CUTS, "land_lost", "fading", "faded", "season_ended"}


def raise_alarms(turns: Sequence[Turn]) -> None:
    rows = [
        {
            role_of(notice.side): number_of(notice.side),
            "world": turn.world_id,
            "kind": notice.kind,
            "at": moment(turn.at),
            "place": notice.place and list(notice.place),
            "data": notice.data,
        }
        for turn in turns
        for notice in turn.notices
        if notice.kind in KINDS and not turn.settings.practice and role_of(turn.side) != TEAM
    ]
    if rows:
        query(
            """INSERT INTO push_alarm (subscription_id, world_id, kind, at, lat, lng, data)
               SELECT s.id, n.world, n.kind, n.at, n.place[1], n.place[2], n.data
               FROM json_to_recordset(%s) n (player bigint, clan bigint, world bigint, kind text,
                                             at timestamptz, place float[], data jsonb),
                    LATERAL (SELECT n.player UNION ALL
                             SELECT player_id FROM clans_membership WHERE clan_id = n.clan) told (id)
               JOIN push_subscription s ON s.player_id = told.id""",
            [orjson.dumps(rows).decode()],
        )


def alarm_player(player_id: int, world_id: int, kind: str, data: Json) -> None:
    """For what is no command's news. A tap leads to the `url` in its data."""
    Alarm.objects.bulk_create(
        Alarm(subscription=subscription, world_id=world_id, kind=kind, at=timezone.now(), data=data)
        for subscription in Subscription.objects.filter(player_id=player_id)
    )
