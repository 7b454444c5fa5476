"""Foundings as positions. One needs no fix, so it is set beside the player's other foundings and outings."""

from collections import defaultdict

from django.utils import timezone

from config.lib.sql import array, query
from territory.games import GAMES
from territory.models import LandChange, PlayedCommand
from territory.rules.walking import Fix, teleports_between

from .flags import report
from .points import LOOK_BACK

SOURCE = "founding"

# Only the fixes of outings, since a tracker that lies at home says nothing of where its owner is.
_BEFORE_AND_AFTER = """
    SELECT DISTINCT c.world_id, c.player_id, f.lat, f.lng, f.time
    FROM territory_playedcommand c, LATERAL (
        WITH walked AS NOT MATERIALIZED (
            SELECT s.lat, s.lng, s.time FROM trails_storedfix s JOIN outings_outing o ON o.id = s.outing
            WHERE s.player_id = c.player_id AND s.world_id = c.world_id
              AND s.time BETWEEN c.at - interval '1 day' AND c.at + interval '1 day'
        )
        (SELECT * FROM walked WHERE time < c.at ORDER BY time DESC LIMIT 1)
        UNION ALL (SELECT * FROM walked WHERE time > c.at ORDER BY time LIMIT 1)
    ) f
    WHERE c.id = ANY(%s::bigint[])"""


def read_foundings() -> None:
    lately = LandChange.objects.filter(kind="found", at__gte=timezone.now() - LOOK_BACK)
    foundings = PlayedCommand.objects.filter(
        pk__in=lately.values("command"), world__practice=False, world__is_atlas=False, player__is_active=True
    ).select_related("world")
    founded: dict[tuple[int, int], list[Fix]] = defaultdict(list)
    for one in foundings:
        # A photo's place is where its camera was at another time.
        if one.player_id and "time" not in one.payload:
            place = GAMES[one.world.game].place_of(one.payload)
            founded[one.world_id, one.player_id].append(Fix(*place, one.at.timestamp(), source=SOURCE))
    walked = defaultdict(list)
    for world_id, player_id, lat, lng, at in query(_BEFORE_AND_AFTER, [array(one.pk for one in foundings)]):
        walked[world_id, player_id].append(Fix(lat, lng, at.timestamp(), source=SOURCE))
    for who, points in founded.items():
        times = {point.time for point in points}
        track = sorted(points + walked[who], key=lambda point: point.time)
        for found in teleports_between(track):
            if times & {found.start, found.end}:
                report(*who, found, track)
