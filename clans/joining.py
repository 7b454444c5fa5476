"""The three ways in: an open door, a request and an invitation. Each starts with the player's own consent."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from config.lib import rates
from config.lib.refusals import Refusal
from players.models import Player

from . import roles, roster, tasks
from .models import Admission, Clan, Entry, Invitation, JoinRequest, Membership, Role

MERGE_WARNING = gettext_lazy(
    "Your land and trails, in every world, become the clan's. "
    "If you leave or are expelled, you get back the land that you brought and the clan has never lost. "
    "What you capture for the clan stays with it."
)
MAX_INVITATIONS = 50
REQUESTS_BY_PLAYER = (10, 3600)


def admission_for(clan: Clan, player: Player, code: str = "") -> Admission:
    """How the player would come in: at once (OPEN), or by REQUEST. Refuses if they cannot."""
    roster.check_free(player)
    expelled_at = _expelled_at(clan, player)
    if code:
        invitation = clan.invitations.filter(code=code).first()
        # An expelled player may have kept the link that they came in by.
        if not invitation or not invitation.works or (expelled_at and invitation.created_at < expelled_at):
            raise bad_invitation()
        return Admission.OPEN
    if clan.admission == Admission.INVITATION:
        raise Refusal("invitation_only", _("This clan takes members by invitation only."), status=403)
    return Admission.REQUEST if expelled_at else Admission(clan.admission)


def bad_invitation() -> Refusal:
    return Refusal("bad_invitation", _("That invitation no longer works. Ask for a new one."), status=404)


def _expelled_at(clan: Clan, player: Player) -> datetime | None:
    last = clan.history.filter(player=player, kind__in=[Entry.Kind.JOINED, Entry.Kind.EXPELLED]).first()
    return last.at if last and last.kind == Entry.Kind.EXPELLED else None


def join(
    player: Player, clan_id: int, *, code: str = "", message: str = "", shares_position: bool = False
) -> Membership | JoinRequest:
    """Lets the player in, or files their request in place of any earlier one."""
    with roster.locked(clan_id) as clan:
        roster.lock_players([player.pk])
        if admission_for(clan, player, code) == Admission.REQUEST:
            return _ask(clan, player, message, shares_position)
        if not code:
            return roster.add(clan, player, shares_position)
        invitation = clan.invitations.get(code=code)
        invitation.uses += 1
        invitation.save(update_fields=["uses"])
        return roster.add(clan, player, shares_position, by=invitation.created_by)


def _ask(clan: Clan, player: Player, message: str, shares_position: bool) -> JoinRequest:
    rates.spend("clan_request", player.pk, *REQUESTS_BY_PLAYER)
    words = {"message": message, "shares_position": shares_position}
    if clan.requests.filter(player=player).update(**words):
        return clan.requests.get(player=player)
    JoinRequest.with_lapsed.filter(player=player).delete()
    request = clan.requests.create(player=player, **words)
    if settings.MAIL_ENABLED:
        transaction.on_commit(lambda: tasks.mail_leader.delay(request.pk), robust=True)
    return request


@transaction.atomic
def withdraw(player: Player) -> None:
    roster.lock_players([player.pk])
    JoinRequest.with_lapsed.filter(player=player).delete()


def answer(actor: Player, clan_id: int, request_id: int, *, accept: bool) -> Player:
    """Accepts or declines a request, and returns whose it was."""
    with roster.locked(clan_id) as clan:
        roles.require(Role.OFFICER, clan, actor)
        waiting = clan.requests.filter(pk=request_id)
        # Read only once the player is locked: they may be withdrawing it, or joining elsewhere.
        roster.lock_players(waiting.values_list("player_id", flat=True))
        request = waiting.select_related("player").first()
        if request is None:
            raise Refusal("not_found", _("That request was answered or withdrawn."), status=404)
        if accept:
            roster.add(clan, request.player, request.shares_position, by=actor)
        else:
            request.delete()
            clan.history.create(player=request.player, kind=Entry.Kind.DECLINED, by=actor)
        return request.player


def invite(actor: Player, clan_id: int, **terms: Any) -> Invitation:
    """Makes a link. `terms` are its `note`, `days` and `max_uses`."""
    with roster.locked(clan_id) as clan:
        roles.require(Role.OFFICER, clan, actor)
        clan.invitations.filter(pk__in=[old.pk for old in clan.invitations.all() if not old.works]).delete()
        if clan.invitations.count() >= MAX_INVITATIONS:
            message = _("A clan has at most %(most)d invitation links. Revoke some.")
            raise Refusal("too_many_invitations", message % {"most": MAX_INVITATIONS})
        return clan.invitations.create(created_by=actor, **terms)


def revoke(actor: Player, clan_id: int, invitation_id: int) -> None:
    with roster.locked(clan_id) as clan:
        roles.require(Role.OFFICER, clan, actor)
        deleted, _kinds = clan.invitations.filter(pk=invitation_id).delete()
        if not deleted:
            raise bad_invitation()
