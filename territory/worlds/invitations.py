"""Entering a private world by a link."""

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils.translation import gettext as _

from config.lib.refusals import Refusal
from players.models import Player
from territory.models import World

from .models import WorldInvitation


def invitation_for(user: Player | AnonymousUser, code: str) -> WorldInvitation:
    """A member's link always leads in. One who was removed cannot come back by the link that they used."""
    link = WorldInvitation.objects.select_related("world").filter(code=code).first()
    if link and (
        is_member(user, link.world) or (link.works and not link.admitted.filter(pk=user.pk or 0).exists())
    ):
        return link
    raise Refusal("bad_invitation", _("That invitation does not work. Ask for a new link."), status=404)


def is_member(user: Player | AnonymousUser, world: World) -> bool:
    return world.members.filter(pk=user.pk or 0).exists()


@transaction.atomic
def accept(player: Player, code: str) -> World:
    # The lock settles the race for a link's last place.
    WorldInvitation.objects.select_for_update().filter(code=code).first()
    link = invitation_for(player, code)
    if not is_member(player, link.world):
        link.admitted.add(player)
        link.world.members.add(player)
    return link.world
