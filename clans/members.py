"""Life in a clan: roles, leaving and expulsion."""

from django.utils.translation import gettext as _

from config.lib.refusals import Refusal
from players.models import Player
from players.signals import announce_access

from . import roles, roster
from .models import Clan, Membership, Role


def own_membership(player: Player) -> Membership:
    membership = roles.membership_of(player)
    if membership is None:
        raise Refusal("no_clan", _("You are not in a clan."))
    return membership


def share_position(player: Player, shares: bool) -> None:
    Membership.objects.filter(pk=own_membership(player).pk).update(shares_position=shares)
    announce_access(player.pk)


def check_may_leave(membership: Membership) -> None:
    if membership.role == Role.LEADER:
        raise Refusal("leader_must_stay", _("A leader must first hand the clan over, or disband it."))


def leave(player: Player) -> None:
    with roster.locked(own_membership(player).clan_id) as clan:
        check_may_leave(roster.member(clan, player.pk))
        roster.remove(clan, player.pk)


def depart(player: Player) -> None:
    """Takes a player out whatever their role, as before their account is deleted.

    The lead goes to the senior officer, or else the senior member. The last one out disbands the clan.
    """
    if (own := roles.membership_of(player)) is None:
        return
    with roster.locked(own.clan_id) as clan:
        leads = roster.member(clan, player.pk).role == Role.LEADER
        others = clan.memberships.exclude(player=player).order_by("joined_at")
        heir = others.filter(role=Role.OFFICER).first() or others.first()
        if heir is None:
            roster.dissolve(clan)
            return
        if leads:
            roster.appoint(clan, heir, Role.LEADER, by=None)
        roster.remove(clan, player.pk)


def expellable(actor: Player, clan: Clan, player_id: int) -> Membership:
    """The member, if the actor may expel them."""
    rank = roles.require(Role.OFFICER, clan, actor)
    target = roster.member(clan, player_id)
    if target.role == Role.LEADER or roles.RANKS[target.role] >= rank:
        raise Refusal("not_allowed", _("You can expel only those of a lower role."), status=403)
    return target


def expel(actor: Player, clan_id: int, player_id: int) -> None:
    with roster.locked(clan_id) as clan:
        expellable(actor, clan, player_id)
        roster.remove(clan, player_id, expelled_by=actor)


def set_role(actor: Player, clan_id: int, player_id: int, role: Role) -> Membership:
    """Making someone the leader hands the clan over."""
    with roster.locked(clan_id) as clan:
        roles.require(Role.LEADER, clan, actor)
        target = roster.member(clan, player_id)
        if target.role == Role.LEADER and role != Role.LEADER:
            raise Refusal("leader_must_stay", _("A leader steps down by handing the clan over."))
        roster.appoint(clan, target, role, by=actor)
        return target


def claim(player: Player, clan_id: int) -> Membership:
    """Replaces an absent leader."""
    with roster.locked(clan_id) as clan:
        roles.require(Role.MEMBER, clan, player)
        own = roster.member(clan, player.pk)
        if not roles.may_claim(own):
            message = _("You can take the lead only when all above you have been away for %(days)d days.")
            raise Refusal("leader_present", message % {"days": roles.ABSENCE.days})
        roster.appoint(clan, own, Role.LEADER, by=None)
        return own
