from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.authentication import player_of

from .. import joining
from ..models import JoinRequest
from .scope import ClanScopedAdmin


@admin.register(JoinRequest)
class RequestAdmin(ClanScopedAdmin[JoinRequest]):
    list_display = ("name", "clan", "message", "created_at")
    fields = ("name", "clan", "message", "created_at")
    list_select_related = ("player", "clan")
    search_fields = ("player__username", "message")
    search_help_text = _("Part of a name or message.")
    actions = ("accept", "decline")

    def get_list_display(self, request: HttpRequest) -> Any:
        return super().get_list_display(request) + (
            ["buttons"] if self.has_manage_permission(request) else []
        )

    @admin.display(description=_("player"), ordering="player__username")
    def name(self, asked: JoinRequest) -> str:
        return asked.player.username

    @admin.display(description=_("answer"))
    def buttons(self, asked: JoinRequest) -> str:
        context = {"asked": asked, "back": reverse("admin:clans_joinrequest_changelist")}
        return render_to_string("admin/clans/answer.html", context)

    @admin.action(description=_("Accept"), permissions=["manage"])
    def accept(self, request: HttpRequest, chosen: QuerySet[JoinRequest]) -> None:
        self._answer(request, chosen, True, gettext("Accepted: %(names)s."))

    @admin.action(description=_("Decline"), permissions=["manage"])
    def decline(self, request: HttpRequest, chosen: QuerySet[JoinRequest]) -> None:
        self._answer(request, chosen, False, gettext("Declined: %(names)s."))

    def _answer(self, request: HttpRequest, chosen: QuerySet[JoinRequest], accept: bool, news: str) -> None:
        actor = player_of(request)
        self.for_each(
            request, chosen, lambda row: joining.answer(actor, row.clan_id, row.pk, accept=accept), news
        )
