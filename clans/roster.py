"""The only code that puts a player in a clan or takes one out.

Every change locks the clan's row and then the players', in order of id. The clan's lock settles races between
its officers; the player's settles those between two clans, and with the player's own commands.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from config.lib.refusals import Refusal
from config.lib.times import time_left
from players.models import Player
from players.signals import announce_access

from . import signals
from .models import MAX_MEMBERS, Clan, Entry, JoinRequest, LastJoining, Membership, Role

COOL_DOWN = timedelta(hours=24)


@contextmanager
def locked(clan_id: int) -> Iterator[Clan]:
    with transaction.atomic():
        clan = Clan.objects.select_for_update(no_key=True).filter(pk=clan_id).first()
        if clan is None:
            raise Refusal("not_found", _("That clan no longer exists."), status=404)
        yield clan


def lock_players(ids: Iterable[int]) -> None:
    list(Player.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk").values_list("pk"))


def member(clan: Clan, player_id: int) -> Membership:
    found = clan.memberships.select_related("player").filter(player_id=player_id).first()
    if found is None:
        raise Refusal("not_a_member", _("That player is not in the clan."), status=404)
    return found


def check_free(player: Player) -> None:
    """Refuses a player who has a clan, or joined one too lately."""
    if Membership.objects.filter(player=player).exists():
        raise Refusal("in_a_clan", _("You are in a clan already. Leave it first."))
    now = timezone.now()
    if last := LastJoining.objects.filter(player=player, at__gt=now - COOL_DOWN).first():
        free_at = last.at + COOL_DOWN
        message = _("You joined a clan lately. You can join or create another in %(wait)s.")
        wait = time_left(free_at)
        raise Refusal(
            "cool_down", message % {"wait": wait}, retry_after=math.ceil((free_at - now).total_seconds())
        )


def add(
    clan: Clan, player: Player, shares_position: bool, by: Player | None = None, role: Role = Role.MEMBER
) -> Membership:
    lock_players([player.pk])
    check_free(player)
    if clan.memberships.count() >= MAX_MEMBERS:
        raise Refusal("clan_full", _("A clan has at most %(most)d members.") % {"most": MAX_MEMBERS})
    JoinRequest.with_lapsed.filter(player=player).delete()
    LastJoining.objects.update_or_create(player=player, defaults={"at": timezone.now()})
    membership = clan.memberships.create(player=player, role=role, shares_position=shares_position)
    clan.history.create(
        player=player, kind=Entry.Kind.FOUNDED if role == Role.LEADER else Entry.Kind.JOINED, by=by
    )
    signals.joined.send(Clan, player_id=player.pk, clan_id=clan.pk)
    announce_access(player.pk)
    return membership


def remove(clan: Clan, player_id: int, expelled_by: Player | None = None, disbanded: bool = False) -> None:
    lock_players([player_id])
    clan.memberships.filter(player_id=player_id).delete()
    clan.invitations.filter(created_by_id=player_id).delete()
    kind = Entry.Kind.EXPELLED if expelled_by else Entry.Kind.LEFT
    clan.history.create(player_id=player_id, kind=kind, by=expelled_by)
    why = "disbanded" if disbanded else "expelled" if expelled_by else "left_clan"
    signals.left.send(Clan, player_id=player_id, clan_id=clan.pk, why=why)
    announce_access(player_id)


def appoint(clan: Clan, membership: Membership, role: Role, by: Player | None) -> None:
    """Gives a member a role. A new leader makes the old one an officer."""
    if membership.role == role:
        return
    if role == Role.LEADER:
        clan.memberships.filter(role=Role.LEADER).update(role=Role.OFFICER)
    elif role == Role.MEMBER:
        clan.invitations.filter(created_by_id=membership.player_id).delete()
    membership.role = role
    membership.save(update_fields=["role"])
    clan.history.create(player_id=membership.player_id, kind=Entry.Kind(role.value), by=by)


def dissolve(clan: Clan) -> None:
    members = sorted(clan.memberships.values_list("player_id", flat=True))
    lock_players(members)
    for player_id in members:
        remove(clan, player_id, disbanded=True)
    signals.disbanded.send(Clan, clan_id=clan.pk)
    clan.delete()
