"""What is too old for a shared world goes to its player's atlas, if they have one."""

from django.db import transaction

from config.lib import clock
from config.lib.sql import query
from territory.models import World
from territory.shards.queue import lock_senders

from .models import Upload

COPIED = "player_id", "name", "language", "time_zone", "size", "sport"


@transaction.atomic
def offer_to_atlas(upload: Upload, began: float) -> None:
    """The atlas gets the whole file. What also counts in the shared world is still entered only once."""
    oldest = upload.world.max_age_s
    if oldest is None or clock.now() - began <= oldest:
        return
    lock_senders([upload.player_id])
    if atlas := World.objects.filter(atlas_of=upload.player_id).first():
        copy = Upload.objects.create(world=atlas, **{name: getattr(upload, name) for name in COPIED})
        query(
            """INSERT INTO recordings_part (upload_id, data)
               SELECT %s, data FROM recordings_part WHERE upload_id = %s ORDER BY id""",
            [copy.pk, upload.pk],
        )
