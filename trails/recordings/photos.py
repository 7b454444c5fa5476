"""Photos as the points of a triangle. Only their positions and times get this far."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from clans.sides import side_of
from territory import clock
from territory.games import GAMES
from territory.games.turns import Order
from territory.models import World
from territory.shards.moves import queue_move
from territory.shards.queue import lock_senders
from trails.privacy.fences import fenced_order
from trails.standing import seat_of

from . import judging
from .models import Upload
from .readers import Point, Recording, Unusable

MOVES = ("p1", "p2", "p3", "close")
# How far a time zone guessed from the longitude can be off.
ESTIMATE_SLACK_S = 3 * 3600


def takes_points(world: World) -> bool:
    return MOVES[0] in GAMES[world.game].moves


@transaction.atomic
def play_photos(upload: Upload, photos: Sequence[Recording], do: str) -> None:
    """Queues a move for each photo in order of time, from `do` on, or from where the draft stands."""
    world, player_id = upload.world, upload.player_id
    lock_senders([player_id])
    points = sorted(photo.points[0] for photo in photos)
    for photo in photos:
        judging.check_age(world, photo.points[0].time, ESTIMATE_SLACK_S if photo.time_is_estimate else 0)
    if do != "found":
        upload.photo_times = [point.time for point in points]
        judging.check_unused(upload)
    steps = list(zip(_moves(upload, do, len(points)), points, strict=True))
    if do != "found" and judging.founds(upload):
        steps.insert(0, ("found", points[0]))
    ids = [queue_move(world, player_id, _order(upload, move, point)) for move, point in steps]
    upload.state, upload.progress, upload.commands = Upload.State.SENT, 1, [[ids[0], ids[-1]]]
    upload.points = upload.sent = len(points)
    upload.started_at, upload.ended_at = clock.moment(points[0].time), clock.moment(points[-1].time)
    upload.save()


def _order(upload: Upload, move: str, point: Point) -> Order:
    """With the photo's time, by which the speed between two points is judged."""
    order = fenced_order(upload.world, upload.player_id, move, (point.lat, point.lng))
    return order._replace(payload={**order.payload, "time": min(point.time, clock.now())})


def _moves(upload: Upload, do: str, count: int) -> Sequence[str]:
    if do == "found":
        moves: Sequence[str] = [do]
    else:
        world, player_id = upload.world, upload.player_id
        summary = GAMES[world.game].summary(
            world, player_id, side_of(player_id), 0, seat_of(world, player_id)
        )
        moves = MOVES[MOVES.index(do) if do else len(summary["draft"]) :]
    if count > len(moves):
        message = _(
            "These are more photos than your triangle needs. It takes four: "
            "one at each corner, and one back at the first."
        )
        raise Unusable("too_many_photos", message)
    return moves[:count]
