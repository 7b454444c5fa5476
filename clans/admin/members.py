from datetime import UTC
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.db.models.functions import TruncDate
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.lib.times import day
from players.authentication import player_of

from .. import members, reading, wording
from ..models import Membership, Role
from .scope import ClanScopedAdmin


@admin.register(Membership)
class MemberAdmin(ClanScopedAdmin[Membership]):
    list_display = ("name", "clan", "standing", "joined", "last_seen")
    fields = ("name", "clan", "role", "joined", "last_seen")
    list_select_related = ("player", "clan")
    list_filter = ("role",)
    lookups = ("role__exact",)
    search_fields = ("player__username",)
    search_help_text = _("Part of a name.")
    actions = ("promote", "demote", "expel", "hand_over")

    def get_ordering(self, request: HttpRequest) -> Any:
        return ("clan_id", reading.by_rank().asc(), "joined_at")

    @admin.display(description=_("player"), ordering="player__username")
    def name(self, member: Membership) -> str:
        return member.player.username

    @admin.display(description=_("role"), ordering=reading.by_rank())
    def standing(self, member: Membership) -> str:
        return member.get_role_display()

    @admin.display(description=_("joined"), ordering="joined_at")
    def joined(self, member: Membership) -> str:
        return day(member.joined_at)

    @admin.display(description=_("last seen"), ordering=TruncDate("player__last_seen", tzinfo=UTC))
    def last_seen(self, member: Membership) -> str:
        """The day alone, and in UTC: the hour, found by trying zones, would tell when a member is out."""
        return date_format(member.player.last_seen)

    @admin.action(description=_("Make officers"), permissions=["manage"])
    def promote(self, request: HttpRequest, chosen: QuerySet[Membership]) -> None:
        self._appoint(request, chosen, Role.OFFICER, gettext("Now officers: %(names)s."))

    @admin.action(description=_("Make ordinary members"), permissions=["manage"])
    def demote(self, request: HttpRequest, chosen: QuerySet[Membership]) -> None:
        self._appoint(request, chosen, Role.MEMBER, gettext("Now ordinary members: %(names)s."))

    @admin.action(description=_("Expel"), permissions=["manage"])
    def expel(self, request: HttpRequest, chosen: QuerySet[Membership]) -> HttpResponse | None:
        if "confirmed" not in request.POST:
            return self.ask(request, chosen, wording.expelling(chosen))
        actor, news = player_of(request), gettext("Expelled: %(names)s.")
        self.for_each(request, chosen, lambda row: members.expel(actor, row.clan_id, row.player_id), news)
        return None

    @admin.action(description=_("Hand the clan over"), permissions=["manage"])
    def hand_over(self, request: HttpRequest, chosen: QuerySet[Membership]) -> HttpResponse | None:
        heirs = list(chosen)
        if len(heirs) != 1 or heirs[0].role == Role.LEADER:
            messages.warning(request, gettext("Choose the one member who is to lead."))
            return None
        if "confirmed" not in request.POST:
            return self.ask(request, chosen, wording.handing_over(heirs[0]))
        self._appoint(request, chosen, Role.LEADER, gettext("The clan is now led by %(names)s."))
        return None if self.sees_all(request) else redirect(heirs[0].clan)

    def _appoint(self, request: HttpRequest, chosen: QuerySet[Membership], role: Role, news: str) -> None:
        actor = player_of(request)
        self.for_each(
            request, chosen, lambda row: members.set_role(actor, row.clan_id, row.player_id, role), news
        )
