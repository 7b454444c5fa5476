"""The host's pages: the shards on a map, and the commands that were set aside."""

from base64 import b64encode
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _

from clans.admin.parts import ReadOnly
from players.models import Player
from territory.rules import blocks

from .models import SetAside, ShardMap
from .plan import current_plan
from .survey import RECENT_COMMANDS, survey


class ListOnly(ReadOnly, admin.ModelAdmin[Any]):
    """No row has a page of its own: a command's payload says where its player was."""

    def get_urls(self) -> list[URLPattern]:
        return [url for url in super().get_urls() if (url.name or "").endswith("_changelist")]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False


@admin.register(ShardMap)
class ShardMapAdmin(ListOnly):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        plan = current_plan()
        rows = survey(plan)
        context = {
            **self.admin_site.each_context(request),
            "opts": self.opts,
            "title": _("Shards"),
            "rows": rows,
            "recent": RECENT_COMMANDS,
            "drawing": {
                "plan": b64encode(plan.shards).decode(),
                "columns": blocks.COLUMNS,
                "places": {row.number: row.place for row in rows if row.place},
            },
        }
        return TemplateResponse(request, "admin/shards/map.html", context)


@admin.register(SetAside)
class SetAsideAdmin(ListOnly):
    change_list_template = "admin/shards/set_aside.html"
    list_display = ("number", "error", "what", "who", "where", "when")
    list_display_links = None
    ordering = ("-id",)
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[SetAside]:
        # A command outlives its player's account, so the name is looked up and not joined.
        name = Subquery(Player.objects.filter(pk=OuterRef("player_id")).values("username"))
        failed = SetAside.objects.filter(result=SetAside.Result.FAILED)
        return failed.select_related("world").annotate(username=name)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Set-aside commands")})

    @admin.display(description=_("command"))
    def number(self, command: SetAside) -> int:
        return command.pk

    @admin.display(description=_("error"))
    def error(self, command: SetAside) -> str:
        return command.reason

    @admin.display(description=_("kind"))
    def what(self, command: SetAside) -> str:
        return command.kind

    @admin.display(description=_("player"))
    def who(self, command: Any) -> str | None:
        name: str | None = command.username
        return name

    @admin.display(description=_("world"))
    def where(self, command: SetAside) -> str:
        return command.world.slug

    @admin.display(description=_("time"))
    def when(self, command: SetAside) -> Any:
        return command.played_at
