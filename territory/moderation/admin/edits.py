"""The map editor, and the log of edits."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from territory.access import describe, world_for
from territory.models import World

from ..editors import EDITORS
from ..edits import MAX_DAYS
from ..models import MAX_REASON, Edit
from ..showing import entry_of, state_of, summary_of, title_of
from . import calls
from .base import RecordAdmin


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
            config={"world": describe(world), "sides": reverse("admin:moderation_sides")},
            tools=tools,
            max_days=MAX_DAYS,
            max_reason=MAX_REASON,
            is_nav_sidebar_enabled=False,
        )

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        edit = self.record(request, object_id)
        return self.page(
            request,
            "edit",
            f"{edit}: {title_of(edit)}",
            edit=edit,
            entry=entry_of(edit),
            summary=edit.outcome and summary_of(edit.world, edit.outcome),
            drawing=edit.outline and {"outline": edit.outline},
        )

    @admin.display(description=_("edit"))
    def what(self, edit: Edit) -> str:
        return f"{edit.pk}. {title_of(edit)}"

    @admin.display(description=_("state"))
    def state(self, edit: Edit) -> str:
        return state_of(edit)
