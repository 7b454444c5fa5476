"""Making an upload of a file that came by itself, and telling the player what it gained."""

from datetime import timedelta
from typing import IO

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from players.models import Player
from territory.models import World
from territory.push.alarms import alarm_player
from trails.outings.models import Outing
from trails.sources.recordings.accepting import accept, refusal_for
from trails.sources.recordings.models import Upload
from trails.sources.recordings.readers import Unusable, check_head, head_of
from trails.sources.recordings.results import result_of, state_of

from .models import Arrival, Connection

KEEP = timedelta(days=30)
# A connection that has not worked for this long may yet list what is older than KEEP.
BEHIND = timedelta(days=7)


def upload_file(world: World, player: Player, file: IO[bytes], name: str, sport: str = "") -> Upload:
    """Only ever as a recording: nobody is there to agree to a founding, or to a photo's move."""
    size = file.seek(0, 2)
    try:
        check_head(head_of(file))
    except Unusable as fault:
        raise refusal_for(fault) from None
    sent = UploadedFile(file, "recording", size=size)
    upload = accept(world, player, [sent], found=False, do="", ask=False, sport=sport)
    upload.note(name=name)
    return upload


def follow_uploads() -> None:
    followed = Arrival.objects.filter(followed=True).exclude(upload__state=Upload.State.WAITING)
    for arrival in followed.select_related("upload__world"):
        if arrival.upload is None or state_of(arrival.upload) in ("done", "refused"):
            _tell(arrival)


@transaction.atomic
def _tell(arrival: Arrival) -> None:
    if not Arrival.objects.filter(pk=arrival.pk, followed=True).update(followed=False) or not arrival.upload:
        return
    upload, result = arrival.upload, result_of(arrival.upload)
    if arrival.credit:
        Outing.objects.filter(pk__in=result["outings"]).update(credit=arrival.credit)
    if (area_m2 := result["gained"]["area_m2"]) and not upload.world.practice:
        data = {"area_m2": area_m2, "url": upload.get_absolute_url()}
        alarm_player(arrival.player_id, arrival.world_id, "arrived", data)


def forget_old() -> None:
    now = timezone.now()
    behind = Connection.objects.filter(listed_at__lt=now - BEHIND).values("player_id")
    old = Arrival.objects.filter(created_at__lt=now - KEEP)
    old.filter(activity="").delete()
    old.exclude(player_id__in=behind).delete()
