"""The outing that a player is on, and what finishing it now would gain."""

from random import Random

from django.db.models import Sum

from config.lib import clock
from territory.games import GAMES
from territory.games.base import Unlocked
from territory.games.turns import Json, Order, Turn
from territory.models import LandChange, World, player_state_of, side_of
from territory.models.doorsteps import RADIUS_M
from territory.rules.outings import Diary, Move, Walking
from territory.rules.outings.diary import SILENCE_S
from territory.rules.outings.doorsteps import door_at
from territory.rules.outings.fence import open_gap
from territory.rules.outings.route import length_m
from territory.rules.walking.fixes import is_recording
from trails.intake.walkers import state_of
from trails.outings.staking import stake_orders
from trails.outings.tracks import route_so_far

from .reading import drawn
from .reasons import too_short, why_nothing


def open_outing(world: World, player_id: int) -> Json | None:
    diary, now = state_of(world, player_id).diary, clock.now()
    live = [one for one in diary.open if not is_recording(one.source) and now < one.until + SILENCE_S]
    if not live:
        return None
    walking = max(live, key=lambda one: (one.counts, one.until))
    route, door = route_so_far(player_id, walking, diary.fences), door_at(diary.hiding(walking), walking.last)
    metres = length_m(route)
    gains = LandChange.objects.filter(outing=walking.key).aggregate(m2=Sum("area_m2", default=0.0))
    gain, why = float(gains["m2"]), too_short()
    if walking.counts and route:
        moves = _finish(diary, walking, now)
        doors = diary.doors.private
        orders = [
            *GAMES[world.game].follow(world, moves),
            *stake_orders(world, walking.key, route, doors, None),
        ]
        more, outcome = _try_out(world, player_id, orders, [list(door.centre) for door in doors])
        gain, why = gain + more, why_nothing(world, "", outcome, open_gap(route, metres, doors))
    return {
        "id": walking.key,
        "started_at": clock.moment(walking.since),
        "metres": round(metres),
        "route": drawn(route),
        "gain_m2": round(gain),
        "in_doorstep": door is not None,
        "doorstep": door and {"lat": door.lat, "lng": door.lng, "radius_m": RADIUS_M},
        "why": None if round(gain) else why,
    }


def _finish(diary: Diary, walking: Walking, now: float) -> list[Move]:
    """Nothing of this is stored. The doorstep that it would make is shifted alike each time."""
    diary.doors.random = Random(walking.key)
    diary.outings = [walking]
    diary.stop(walking.source, now)
    return [move for move in diary.happened.played if not isinstance(move, Walking)]


def _try_out(
    world: World, player_id: int, orders: list[Order], doors: list[list[float]]
) -> tuple[float, Json]:
    game, side, player_state = GAMES[world.game], side_of(world, player_id), player_state_of(world, player_id)
    table, gain, outcome = game.open(world.pk, Unlocked()), 0.0, {}
    for kind, payload, _block in orders:
        payload["doorsteps"] = doors
        turn = Turn(0, world.pk, player_id, side, kind, payload, clock.now(), world.settings, player_state)
        game.play(table, turn)
        gain, outcome = gain + sum(transfer.area_m2 for transfer in turn.transfers), turn.outcome
    return gain, outcome
