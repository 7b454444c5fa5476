"""What is too old for a shared world waits for its player's atlas: the routes, and no more of the file."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.db import transaction
from django.db.models import QuerySet

from config.lib import clock
from territory.rules.outings import Point
from territory.rules.outings.route import LEAST_M, length_m, outside_of
from territory.shards.queue import lock_senders
from trails.atlas.joining import expect_old
from trails.atlas.models import OldRoute
from trails.atlas.worlds import blank_atlas
from trails.outings.fences import fences_of

from .models import Upload
from .readers import Recording
from .routes import routes_in


def offered(upload: Upload) -> QuerySet[OldRoute]:
    """Those of its routes that still wait."""
    return OldRoute.objects.filter(player_id=upload.player_id, source=upload.source)


def offer_to_atlas(upload: Upload, recording: Recording) -> Iterator[None]:
    """In short steps. An outing that also counts in part in the shared world is still entered only once."""
    now, oldest = clock.now(), upload.world.max_age_s
    if oldest is None or now - recording.points[0].time <= oldest:
        return
    atlas = blank_atlas(upload.player_id)
    offered(upload).delete()  # What a worker left that died.
    for route in routes_in(recording, atlas.limits, fences_of(atlas, upload.player_id), now, Counter()):
        if route and now - route[0].time > oldest and length_m(route) >= LEAST_M:
            _keep(upload, route)
        yield


@transaction.atomic
def _keep(upload: Upload, route: Sequence[Point]) -> None:
    lock_senders([upload.player_id])
    if Upload.objects.unfinished().filter(pk=upload.pk).exists():
        zones = fences_of(upload.world, upload.player_id).zones  # One may be newer than the route.
        expect_old(upload.player_id, upload.source, outside_of(route, zones))
