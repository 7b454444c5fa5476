"""What the web process does with an upload: it checks and stores, and leaves reading to a chore."""

from collections.abc import Sequence
from contextlib import suppress
from typing import IO, Any, cast

from celery import current_app
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Sum
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from config.lib.broker import BROKER_ERRORS
from config.lib.refusals import Refusal
from players.models import Player
from territory.games import GAMES
from territory.games.base import Drafting
from territory.models import World

from .models import Upload
from .photos import play_photos
from .readers import MAX_BYTES, Unusable, check_head, head_of, photo_format, too_large
from .storage import store
from .zips import check_zip

MAX_WAITING_BYTES = 4 * MAX_BYTES
# For an atlas, which takes whole exports.
MAX_EXPORT_BYTES = MAX_WAITING_BYTES


def accept(
    world: World,
    player: Player,
    files: Sequence["UploadedFile[Any]"],
    found: bool | None,
    do: str,
    ask: bool,
    sport: str = "",
) -> Upload:
    if found and not world.practice:
        raise Refusal("not_practice", _("Only in a practice world can an upload found a base."), status=400)
    size = sum(file.size or 0 for file in files)
    if size > (MAX_EXPORT_BYTES if world.is_atlas else MAX_BYTES):
        raise refusal_for(too_large())
    contents = [cast(IO[bytes], file) for file in files]
    name = ", ".join(file.name or "" for file in files)[:255]
    upload = Upload(world=world, player=player, name=name, language=get_language() or "", found=found)
    upload.size, upload.time_zone, upload.sport = size, get_current_timezone_name(), sport
    try:
        if all(photo_format(head_of(content)) for content in contents):
            play_photos(upload, _drafting_by_photo(world), contents, do, ask)
        else:
            _store_recording(upload, contents)
    except Unusable as fault:
        raise refusal_for(fault) from None
    return upload


def refusal_for(fault: Unusable) -> Refusal:
    return Refusal(fault.reason, fault.message, status=413 if fault.reason == "too_large" else 422)


def wake() -> None:
    """With the broker away the upload is safe in the database, and the clock finds it."""
    with suppress(*BROKER_ERRORS):
        current_app.send_task("trails.sources.recordings.tasks.play_uploads", expires=1, retry=False)


def count_unfinished(world: World, player_id: int) -> int:
    return Upload.objects.unfinished().filter(world=world, player_id=player_id).count()


def _drafting_by_photo(world: World) -> Drafting:
    if not (drafting := GAMES[world.game].drafting):
        raise Refusal("wrong_game", _("Photos count only in the triangle game. Here, send a recording."))
    if not world.photos:
        raise Refusal("photos_off", _("Photos are turned off in this world."), status=403)
    return drafting


@transaction.atomic
def _store_recording(upload: Upload, contents: Sequence[IO[bytes]]) -> None:
    if not upload.world.uploads:
        raise Refusal("uploads_off", _("Uploads are turned off in this world."), status=403)
    if len(contents) > 1:
        raise Refusal("one_at_a_time", _("Send one recording at a time, or only photos."), status=400)
    check_head(head_of(contents[0]))
    if GAMES[upload.world.game].drafting:
        raise Refusal("wrong_game", _("Recordings count only in the hex game. Here, send photos."))
    check_zip(contents[0], is_export=upload.world.is_atlas)
    alike = Upload.objects.unfinished().filter(player=upload.player, world__is_atlas=upload.world.is_atlas)
    waiting = alike.aggregate(size=Sum("size", default=0))
    if waiting["size"] + upload.size > MAX_WAITING_BYTES:
        message = _("Your earlier uploads are still being read. Try again when they are done.")
        raise Refusal("too_many_uploads", message, status=429, retry_after=30)
    upload.save()
    store(upload, contents[0])
    transaction.on_commit(wake)
