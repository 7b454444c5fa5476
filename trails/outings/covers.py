"""Reading where each player's lines are hidden: their quiet zones, their doorsteps and where they rest."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from math import inf

import orjson

from clans.models import Membership
from clans.sides import clan_key, number_of, side_key, usual_side
from config.lib import clock
from config.lib.sql import array, query
from territory.games import GAMES
from territory.games.base import Lens
from territory.live.audience import lens, viewer_of
from territory.live.broadcast import EVERYONE, publish_on_commit
from territory.models import World
from territory.models.doorsteps import RADIUS_M
from territory.rules.cover import RESTING_S, Cover, Rest
from territory.rules.outings import Walking
from territory.rules.outings.diary import OPEN
from territory.rules.walking import Circle

_COVERS = """
    SELECT p.id, w.state,
        (SELECT json_agg(json_build_array(lat, lng, radius_m))::text
         FROM trails_quietzone WHERE player_id = p.id),
        (SELECT json_agg(json_build_array(lat, lng))::text FROM territory_doorstep
         WHERE player_id = p.id AND private AND %(world)s <> ALL(shown_in)
           AND (SELECT has_doorsteps FROM territory_world WHERE id = %(world)s)),
        greatest(w.seen_at, (SELECT max(created_at) FROM recordings_upload
                             WHERE player_id = p.id AND world_id = %(world)s))
    FROM players_player p LEFT JOIN trails_walker w ON w.player_id = p.id AND w.world_id = %(world)s
    WHERE p.id = ANY(%(players)s::bigint[]) AND p.is_active
"""


def read_covers(world_id: int, keys: Collection[str]) -> dict[str, Cover]:
    """A clan's is that of all its members. A deleted player's doorsteps are not known, so all is hidden."""
    numbers = {key: number_of(key) for key in keys}
    players = {key: [number] for key, number in numbers.items() if key == side_key(number)}
    members = defaultdict(list)
    if clans := [number for key, number in numbers.items() if key not in players]:
        for clan_id, player_id in Membership.objects.filter(clan__in=clans).values_list("clan", "player"):
            members[clan_key(clan_id)].append(player_id)
    players |= members
    found = dict(_of_players(world_id, {number for some in players.values() for number in some}))
    return {key: _joined([found[one] for one in players.get(key, ()) if one in found]) for key in keys}


def _of_players(world_id: int, player_ids: Collection[int]) -> Iterator[tuple[int, Cover]]:
    now = clock.now()
    for player_id, state, zones, doors, walked_at in query(
        _COVERS, {"world": world_id, "players": array(player_ids)}
    ):
        outings = [Walking.load(row) for row in orjson.loads(state or "{}").get("outings", ())]
        doorsteps = [Circle(lat, lng, RADIUS_M) for lat, lng in orjson.loads(doors or "[]")]
        doorsteps += [outing.drawn.circle for outing in outings if outing.drawn]
        rests = [rest for outing in outings if outing.state == OPEN for rest in _rests(outing, now)]
        quiet = [Circle(*zone) for zone in orjson.loads(zones or "[]")]
        yield player_id, Cover(quiet, doorsteps, rests, walked_at.timestamp() if walked_at else -inf)


def _rests(outing: Walking, now: float) -> Iterator[Rest]:
    """The places that will get a doorstep if the outing turns out to be over."""
    if now - outing.camped >= RESTING_S:
        yield Rest(outing.last, outing.camped)
    if (on_foot := Rest(*outing.ends_on_foot)).place != outing.last:
        yield on_foot


def _joined(covers: list[Cover]) -> Cover:
    if not covers:
        return Cover(whole=True)
    return Cover(
        [zone for cover in covers for zone in cover.zones],
        [doorstep for cover in covers for doorstep in cover.doorsteps],
        [rest for cover in covers for rest in cover.rests],
        max(cover.walked_at for cover in covers),
    )


def lens_for(world: World, player_id: int | None, side: str | None) -> Lens:
    return lens(world, GAMES[world.game], viewer_of(world, player_id, side), read_covers, clock.now())


def announce_cover(player_id: int) -> None:
    """Open maps hide at once what they would otherwise hide at their next review."""
    publish_on_commit(EVERYONE, type="cover", keys=[side_key(player_id), usual_side(player_id)])
