"""Photos as the points of a draft. Only their positions and times get this far."""

from collections.abc import Sequence
from typing import IO, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from config.lib import clock
from config.lib.refusals import Refusal
from territory.games.base import Drafting
from territory.games.turns import Order
from territory.models import Doorstep, World
from territory.rules.sphere import LatLng, distance_m
from territory.shards.moves import order_for, queue_move
from territory.shards.queue import lock_senders
from trails.outings.fences import fenced_order

from . import judging
from .models import Upload
from .readers import Point, Unusable, read_file
from .spent import spent_times

# How far a time zone guessed from the longitude can be off.
ESTIMATE_SLACK_S = 3 * 3600


class _Shot(NamedTuple):
    move: str
    place: LatLng
    time: float


def oldest_photo_s(world: World) -> int | None:
    """A point cuts as a trail does, so a photo may be no older than a trail's fixes."""
    return min(filter(None, [world.max_age_s, world.trail_age_s]), default=None)


def play_photos(upload: Upload, drafting: Drafting, files: Sequence[IO[bytes]], do: str, ask: bool) -> None:
    """Queues a move for each photo in order of time, from `do` on, or from where the draft stands."""
    if len(files) > 2 * len(drafting.moves):  # Two at each place.
        raise _too_many()
    photos = [read_file(file) for file in files]
    for photo in photos:
        slack = ESTIMATE_SLACK_S if photo.time_is_estimate else 0
        judging.check_age(photo.points[0].time, oldest_photo_s(upload.world), slack)
    points = sorted((photo.points[0] for photo in photos), key=lambda point: point[:3])
    _queue(upload, drafting, points, do, ask)


@transaction.atomic
def _queue(upload: Upload, drafting: Drafting, points: Sequence[Point], do: str, ask: bool) -> None:
    world, player_id = upload.world, upload.player_id
    lock_senders([player_id])
    draft = [] if do else drafting.points_of(world.pk, player_id)
    shots = _shots(drafting, points, draft, do)
    if ask:
        _check_doorsteps(upload, shots)
    _check_unspent(upload, drafting, shots)
    if len(draft) == 1 and _is_last(drafting, points[0][1:3], draft):
        # It takes the photo's time: if it was set after the walk, the next point would be too fast.
        shots[:0] = [
            _Shot(move, draft[0], points[0].time) for move in (drafting.cancels[0], drafting.sets[0])
        ]
    elif do != "found" and shots and judging.founds(upload):
        shots.insert(0, shots[0]._replace(move="found"))
    ids = [queue_move(world, player_id, _order(upload, drafting, shot)) for shot in shots]
    upload.state, upload.progress, upload.commands = Upload.State.SENT, 1, [[ids[0], ids[-1]]] if ids else []
    upload.photo_times = [shot.time for shot in shots if shot.move in drafting.moves]
    upload.points = upload.sent = len(points)
    upload.started_at, upload.ended_at = clock.moment(points[0].time), clock.moment(points[-1].time)
    upload.save()


def _shots(drafting: Drafting, points: Sequence[Point], draft: Sequence[LatLng], do: str) -> list[_Shot]:
    moves = [do] if do == "found" else list(drafting.moves[drafting.moves.index(do) if do else len(draft) :])
    shots, places = [], list(draft)
    for point in points:
        place = point.lat, point.lng
        if _is_last(drafting, place, places):
            continue
        if not moves:
            raise _too_many()
        shots.append(_Shot(moves.pop(0), place, point.time))
        places.append(place)
    return shots


def _is_last(drafting: Drafting, place: LatLng, draft: Sequence[LatLng]) -> bool:
    """A photo at the last point is that point, unless it is nearer to the first: there it closes."""
    return bool(draft) and distance_m(place, draft[-1]) <= min(drafting.near_m, distance_m(place, draft[0]))


def _too_many() -> Unusable:
    message = _(
        "These are more photos than your triangle needs. It takes four: "
        "one at each corner, and one back at the first."
    )
    return Unusable("too_many_photos", message)


def _check_doorsteps(upload: Upload, shots: Sequence[_Shot]) -> None:
    circles = Doorstep.objects.circles(upload.world_id, [upload.player_id])[upload.player_id]
    if any(circle.holds(shot.place) for shot in shots for circle in circles):
        message = _(
            "One of these photos was taken in your doorstep, near where your outings start or end. "
            "Its place would become a corner of your land, which others can see."
        )
        raise Refusal("doorstep", message)


def _check_unspent(upload: Upload, drafting: Drafting, shots: Sequence[_Shot]) -> None:
    """In a real world a photo stands for one point, or it would serve again and again from the sofa."""
    times = [shot.time for shot in shots if shot.move in drafting.moves]
    if not upload.world.practice and spent_times(drafting, upload.world_id, upload.player_id, times):
        raise Unusable("duplicate", _("One of these photos has already stood for a point. It counts once."))


def _order(upload: Upload, drafting: Drafting, shot: _Shot) -> Order:
    """With the photo's time, by which the speed between two points is judged."""
    if shot.move in drafting.cancels:
        return order_for(upload.world, shot.move, shot.place)
    order = fenced_order(upload.world, upload.player_id, shot.move, shot.place)
    return order._replace(payload={**order.payload, "time": min(shot.time, clock.now())})
