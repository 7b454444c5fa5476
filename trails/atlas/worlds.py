"""Making an atlas, and deleting it."""

from secrets import token_hex

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from config.lib.refusals import Refusal
from players.models import Player
from players.signals import announce_access
from territory.models import QueuedCommand, World
from territory.overview.models import StaleArea
from territory.shards.queue import lock_senders, permitted
from trails.outings.models import KeptRoute

from .joining import expect_earlier
from .models import Joining, OldRoute

SLUG_PREFIX = "atlas-"
# Of the limits of a real world, an atlas keeps those of speed and of a trail's life.
NO_LIMITS = "max_age_s", "trail_age_s", "shield_hours", "fade_days"


def atlas_of(player: Player) -> World | None:
    return World.objects.filter(atlas_of=player).first()


def required_atlas(player: Player) -> World:
    if not (atlas := atlas_of(player)):
        raise Refusal("no_atlas", _("You have no atlas yet."), status=404)
    return atlas


@transaction.atomic
def open_atlas(player: Player) -> World:
    """The player's atlas, which is made if they have none."""
    permitted(lock_senders([player.pk]).get(player.pk))
    if atlas := atlas_of(player):
        return atlas
    expect_earlier(player.pk)
    (atlas := blank_atlas(player.pk)).save()
    return atlas


def blank_atlas(player_id: int) -> World:
    """Not stored."""
    return World(
        slug=SLUG_PREFIX + token_hex(8),
        name=gettext_noop("My atlas"),
        is_atlas=True,
        atlas_of_id=player_id,
        private=True,
        has_doorsteps=False,
        photos=False,
        **dict.fromkeys(NO_LIMITS),
    )


@transaction.atomic
def close_atlas(player: Player) -> None:
    """Its routes and waiting files go at once, and nobody can reach the rest, which a chore deletes."""
    lock_senders([player.pk])
    if atlas := atlas_of(player):
        World.objects.filter(pk=atlas.pk).update(atlas_of=None)
        player.uploads.filter(world=atlas).delete()
        KeptRoute.objects.filter(outing__player=player, outing__world=atlas).delete()
        Joining.objects.filter(player=player).delete()
        OldRoute.objects.filter(player=player).delete()
        announce_access(player.pk)


def delete_closed() -> None:
    """Each waits until its commands are played, or a worker might store land in it afterwards."""
    playing = QueuedCommand.objects.filter(world=OuterRef("pk"))
    for atlas in World.objects.filter(~Exists(playing), is_atlas=True, atlas_of=None):
        with transaction.atomic():
            StaleArea.objects.filter(world=atlas).delete()  # This waits for a painter at work on its tiles.
            atlas.delete()
