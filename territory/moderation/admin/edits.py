"""The map editor, and the log of edits."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clans.models import Side
from clans.sides import side_key
from territory.games.turns import Json
from territory.models import World
from territory.worlds.access import describe, world_for

from ..editors import EDITORS
from ..edits import MAX_DAYS
from ..models import MAX_REASON, Edit
from ..showing import entry_of, state_of, summary_of, title_of
from . import calls
from .base import RecordAdmin, drawing_of


@admin.register(Edit)
class EditAdmin(RecordAdmin[Edit]):
    list_display = ("what", "reason", "world", "moderator", "at", "state")
    list_select_related = ("world", "moderator", "player")
    list_filter = ("action", "world")
    lookups = ("action__exact", "world__id__exact")
    search_fields = ("reason", "moderator__username", "player__username")
    search_help_text = _("Part of a reason or a name.")

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("sides/", calls.sides, "sides"),
            self.route("map/<slug:slug>/", self.editor, "map"),
            self.route("map/<slug:slug>/preview", calls.preview, "preview"),
            self.route("map/<slug:slug>/apply", calls.apply, "apply"),
            self.route("map/<slug:slug>/log", calls.log, "log"),
            self.route("map/<slug:slug>/place", calls.place, "place"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Edit]:
        edits = super().get_queryset(request).prefetch_related("undone_by")
        return edits.filter(world__in=World.objects.visible_to(request.user))

    def editor(self, request: HttpRequest, slug: str) -> HttpResponse:
        world = world_for(request.user, slug)
        tools = [
            ("inspect", _("History"), _("Tap a place to see who has held it.")),
            *((name, Edit.Action(name).label, advice) for name, advice in EDITORS[world.game].tools.items()),
            ("roll_back", Edit.Action.ROLL_BACK.label, _("Takes back what a player gained in this world.")),
        ]
        return self.page(
            request,
            "editor",
            gettext(world.name),
            config={
                "world": describe(world),
                "sides": reverse("admin:moderation_sides"),
                **_errand(request, world),
            },
            tools=tools,
            max_days=MAX_DAYS,
            max_reason=MAX_REASON,
        )

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        edit = self.record(request, object_id)
        place = edit.outcome and edit.outcome["place"]
        return self.page(
            request,
            "edit",
            f"{edit}: {title_of(edit)}",
            edit=edit,
            entry=entry_of(edit),
            summary=edit.outcome and summary_of(edit.world, edit.outcome),
            drawing=drawing_of(edit.world, outline=edit.outline, place=None if edit.outline else place),
        )

    @admin.display(description=_("edit"))
    def what(self, edit: Edit) -> str:
        return f"{edit.pk}. {title_of(edit)}"

    @admin.display(description=_("state"))
    def state(self, edit: Edit) -> str:
        return state_of(edit)


def _errand(request: HttpRequest, world: World) -> Json:
    """What a link from another page asks the editor to begin with: `?undo=7` or `?roll_back=12`."""
    undo, player = (request.GET.get(name, "")[:18] for name in ("undo", "roll_back"))
    if undo.isdecimal() and (edit := Edit.objects.filter(world=world, pk=undo).first()):
        return {"undo": entry_of(edit)}
    if player.isdecimal():
        return {"player": Side.objects.filter(key=side_key(int(player))).values().first()}
    return {}
