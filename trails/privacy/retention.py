"""Deleting positions. Uploads, reports and the log of commands expire where they are kept."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from clans.models import Membership
from clans.sides import side_key, team_key, usual_side
from config.lib.sql import array, query
from territory.games.base import Table
from territory.games.turns import Order, Turn
from territory.models import Entrant, Event, PlayerState, World, side_of
from territory.models.sides import ties_of
from territory.push.models import Alarm
from territory.rules.cover import ROUGH_M
from territory.rules.walking import Circle
from territory.rules.walking.fences import METRES_PER_DEGREE
from territory.rules.walking.walk import KEEP_POSITIONS_S
from territory.shards.queue import Queue, lock_senders
from trails.atlas.joining import forget_old_within
from trails.atlas.models import OldRoute
from trails.intake.walkers import editing
from trails.models import StoredFix, Tally, Walker
from trails.outings.doorsteps import forget_bases_within
from trails.outings.kept import forget_kept_within
from trails.plans.keeping import forget_corners_within

KEEP = timedelta(days=30)
FORGET = "forget"
# The parts of a player's state that say where they last were.
PLACES = ("cell", "aim", "trail_end", "outing")


def forget_place(table: Table, turn: Turn) -> None:
    """A player's state is part of its world, so it changes by a command."""
    notes = turn.player_state.get("outing", ()) if turn.payload.get("zone") else ()
    for name in PLACES:
        turn.player_state.pop(name, None)
    # A quiet zone must not undo a cut. The end of a trail is no more than the trail itself holds.
    if kept := [{name: note[name] for name in note if name != "home"} for note in notes]:
        turn.player_state["outing"] = kept


def forget_old() -> None:
    now = timezone.now()
    _forget_fixes()
    idle = now - timedelta(seconds=KEEP_POSITIONS_S)
    query(
        """UPDATE trails_walker SET state = state::jsonb - 'strands' - 'breaks' - 'outings', riding = false
           WHERE id IN (SELECT id FROM trails_walker WHERE seen_at < %s AND due_at IS NULL
                        AND state::jsonb ?| ARRAY['strands', 'outings'] FOR UPDATE SKIP LOCKED)""",
        [idle],
    )
    Tally.objects.filter(hour__lt=now - KEEP).delete()
    OldRoute.objects.filter(stored_at__lt=now - KEEP).delete()
    Event.objects.filter(at__lt=now - KEEP, lat__isnull=False).update(lat=None, lng=None)
    SessionStore.clear_expired()


@transaction.atomic
def _forget_fixes() -> None:
    """A player's last place in a world goes with their last fix there."""
    emptied = query(
        """WITH gone AS (DELETE FROM trails_storedfix WHERE stored_at < %(old)s RETURNING world_id, player_id)
           SELECT world_id, player_id FROM (SELECT DISTINCT * FROM gone) g
           WHERE NOT EXISTS (SELECT FROM trails_storedfix f WHERE f.player_id = g.player_id
                             AND f.world_id = g.world_id AND f.stored_at >= %(old)s)""",
        {"old": timezone.now() - KEEP},
    )
    lock_senders({player_id for _, player_id in emptied})
    _forget_places(emptied)


def _forget_places(player_states: Collection[tuple[int, int]], **payload: bool) -> None:
    """The caller has locked the players."""
    players = {player_id for _, player_id in player_states}
    placed = PlayerState.objects.filter(player_id__in=players, state__has_any_keys=PLACES)
    if due := sorted(set(placed.values_list("world_id", "player_id")).intersection(player_states)):
        worlds, ties, queue = World.objects.in_bulk({pk for pk, _ in due}), ties_of(players), Queue()
        for world_id, player_id in due:
            if world_id in worlds and player_id in ties:
                queue.add(
                    world_id, [Order(FORGET, payload)], player_id, side_of(worlds[world_id], ties[player_id])
                )
        queue.store()


def forget_within(player_id: int, zone: Circle) -> None:
    """Deletes a player's stored and waiting fixes inside a circle. The caller has locked the player."""
    reach = zone.radius_m / METRES_PER_DEGREE
    near = StoredFix.objects.filter(player_id=player_id, lat__range=(zone.lat - reach, zone.lat + reach))
    rows = near.values_list("pk", "world_id", "lat", "lng")
    inside = {pk: world_id for pk, world_id, lat, lng in rows.iterator() if zone.holds((lat, lng))}
    query("DELETE FROM trails_storedfix WHERE id = ANY(%s::bigint[])", [array(inside)])
    _forget_places({(world_id, player_id) for world_id in inside.values()}, zone=True)
    forget_bases_within(player_id, zone)
    forget_kept_within(player_id, zone)
    forget_corners_within(player_id, zone)
    forget_old_within(player_id, zone)
    sighted = Entrant.objects.filter(player_id=player_id, lat__isnull=False)
    hidden = _within(zone, sighted)
    sighted.filter(pk__in=hidden).update(lat=None, lng=None)
    for world in World.objects.filter(pk__in=Walker.objects.filter(player_id=player_id).values("world_id")):
        with editing(world, player_id) as state:
            state.walk.forget_within(zone)
            state.diary.forget_within(zone)


def forget_news_within(player_id: int, zone: Circle) -> None:
    """Takes the place out of the news of a player's side, and of rivals' news about it, sent or waiting."""
    teams = Entrant.objects.filter(player_id=player_id).values_list("team_id", flat=True)
    sides = [side_key(player_id), usual_side(player_id), *map(team_key, teams)]
    about = Q(data__rival__in=sides)
    clanmates = Membership.objects.filter(clan__memberships__player_id=player_id).values("player_id")
    told = Q(subscription__player_id=player_id) | Q(subscription__player_id__in=clanmates)
    # The place of a cut is rounded, so it may lie a little outside.
    reach = (zone.radius_m + ROUGH_M) / METRES_PER_DEGREE
    for news in Event.objects.filter(about | Q(side_id__in=sides)), Alarm.objects.filter(about | told):
        near = news.filter(lat__range=(zone.lat - reach, zone.lat + reach))
        inside = _within(zone, near, ROUGH_M)
        news.model.objects.filter(pk__in=inside).update(lat=None, lng=None)


def _within(zone: Circle, placed: QuerySet[Any], margin_m: float = 0) -> list[int]:
    return [pk for pk, lat, lng in placed.values_list("pk", "lat", "lng") if zone.holds((lat, lng), margin_m)]
