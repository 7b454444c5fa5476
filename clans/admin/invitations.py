from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.authentication import player_of

from .. import joining, members
from ..forms import InvitationForm
from ..models import Invitation
from .parts import LinkColumns
from .scope import ClanScopedAdmin


@admin.register(Invitation)
class InvitationAdmin(LinkColumns, ClanScopedAdmin[Invitation]):
    form = InvitationForm
    list_display = ("link", "clan", "note", "used", "until", "created_by")
    list_select_related = ("clan", "created_by")
    search_fields = ("note",)
    search_help_text = _("Part of a note.")
    actions = ("revoke",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.leads(request)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return super().add_view(
            request, form_url, {"show_save_and_continue": False, "show_save_and_add_another": False}
        )

    def save_model(self, request: HttpRequest, obj: Invitation, form: Any, change: bool) -> None:
        leader = player_of(request)
        obj.pk = joining.invite(leader, members.own_membership(leader).clan_id, **form.cleaned_data).pk
        obj.refresh_from_db()

    @admin.display(description=_("used"), ordering="uses")
    def used(self, invitation: Invitation) -> str:
        return f"{invitation.uses} / {invitation.max_uses}"

    @admin.action(description=_("Revoke"), permissions=["manage"])
    def revoke(self, request: HttpRequest, chosen: QuerySet[Invitation]) -> None:
        actor, news = player_of(request), gettext("Revoked: %(names)s.")
        self.for_each(request, chosen, lambda row: joining.revoke(actor, row.clan_id, row.pk), news)
