from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from players.authentication import player_of

from .. import charter, roles
from ..forms import ClanForm
from ..models import Clan
from ..templatetags.clans import swatch
from .scope import ClanScopedAdmin


@admin.register(Clan)
class ClanAdmin(ClanScopedAdmin[Clan]):
    clan_field = "pk"
    form = ClanForm
    list_display = ("title", "size", "admission", "created_at")
    list_display_links = ("title",)
    list_filter = ("admission",)
    lookups = ("admission__exact",)
    search_fields = ("name", "tag")
    ordering = ("name",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Clan]:
        return super().get_queryset(request).annotate(size=Count("memberships"))

    def has_change_permission(self, request: HttpRequest, obj: Clan | None = None) -> bool:
        own = self.leads(request) and (obj is None or obj.pk == roles.led_clan_id(request.user))
        return own or request.user.has_perm("clans.change_clan")

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        if self.leads(request) and not self.sees_all(request):
            return redirect("admin:clans_clan_change", roles.led_clan_id(request.user))
        return super().changelist_view(request, extra_context)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        own = context["original"].pk == roles.led_clan_id(request.user)
        context |= {
            "title": _("Clan settings"),
            "may_disband": own or request.user.has_perm("clans.delete_clan"),
            "show_save_and_continue": False,
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def view_on_site(self, obj: Clan) -> str:
        return obj.get_absolute_url()

    def save_model(self, request: HttpRequest, obj: Clan, form: Any, change: bool) -> None:
        charter.edit(player_of(request), obj.pk, **form.cleaned_data)

    @admin.display(description=_("clan"), ordering="name")
    def title(self, clan: Clan) -> str:
        return format_html("{} {}", swatch(clan.colour), str(clan))

    @admin.display(description=_("members"), ordering="size")
    def size(self, clan: Any) -> int:
        return int(clan.size)
