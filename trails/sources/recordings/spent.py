"""Which photos have stood for a point. A photo is known by its time."""

from collections.abc import Collection

from territory.games.base import Drafting
from territory.models import PlayedCommand, QueuedCommand

from .models import Upload


def spent_times(drafting: Drafting, world_id: int, player_id: int, times: Collection[float]) -> set[float]:
    """Those of these times whose move was neither refused, nor cancelled by the player since."""
    own = {"world_id": world_id, "player_id": player_id}
    uploads = list(Upload.objects.filter(**own, photo_times__overlap=list(times)))
    if not uploads:
        return set()
    oldest = min(upload.commands[0][0] for upload in uploads)
    since = {**own, "id__gte": oldest, "kind__in": drafting.moves + drafting.cancels}
    # Read in the order in which a command moves on, so that none is missed.
    moves = dict(QueuedCommand.objects.filter(**since).values_list("id", "kind"))
    refused = set()
    for pk, kind, result in PlayedCommand.objects.filter(**since).values_list("id", "kind", "result"):
        moves[pk] = kind
        if result != PlayedCommand.Result.PLAYED:
            refused.add(pk)

    photos: dict[int, float] = {}
    for upload in uploads:
        ((first, last),) = upload.commands
        its = sorted(pk for pk, kind in moves.items() if first <= pk <= last and kind in drafting.moves)
        photos.update(zip(its, upload.photo_times, strict=False))
    gone = refused | _cancelled(drafting, {pk: kind for pk, kind in moves.items() if pk not in refused})
    return {time for pk, time in photos.items() if pk not in gone and time in times}


def _cancelled(drafting: Drafting, moves: dict[int, str]) -> set[int]:
    cancelled, draft = set[int](), dict[int, int]()  # The move that set each point.
    for pk, kind in sorted(moves.items()):
        if kind in drafting.cancels:
            cancelled.update(move for point, move in draft.items() if point >= drafting.cancels.index(kind))
            draft = {point: move for point, move in draft.items() if move not in cancelled}
        elif kind in drafting.sets:
            # A rival's cut may have taken the later points, which were not cancelled.
            at = drafting.sets.index(kind)
            draft = {point: move for point, move in draft.items() if point < at} | {at: pk}
        else:
            draft = {}
    return cancelled
