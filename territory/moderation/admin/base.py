"""What the moderators' lists have in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from clans.admin.parts import ListAdmin, ReadOnly, Row
from clans.models import Clan
from players.models import Player
from territory.games.turns import Json
from territory.models import World
from territory.worlds.access import describe


def case_link(who: Player | Clan | None) -> str:
    """A link to the moderators' page about a player or a clan."""
    if who is None:
        return ""
    url = reverse(f"admin:moderation_{who._meta.model_name}", args=[who.pk])
    return format_html('<a href="{}">{}</a>', url, who)


def drawing_of(world: World | None, **shapes: Any) -> Json | None:
    """For a page's small map: an `outline`, a `place` or a `track`, over the world's land as it is now."""
    return {"world": world and describe(world), **shapes} if any(shapes.values()) else None


class RecordAdmin(ReadOnly, ListAdmin[Row]):
    """Records are made by acting, on pages of their own. Nobody edits or deletes one."""

    ordering = ("-pk",)

    class Media:
        css = {"all": ("css/moderation.css",)}

    def record(self, request: HttpRequest, object_id: str) -> Row:
        if not self.has_view_permission(request):
            raise PermissionDenied
        found: Row | None = self.get_object(request, object_id)
        if found is None:
            raise Http404
        return found

    def route(self, pattern: str, view: Callable[..., Any], name: str) -> URLPattern:
        """A page of the admin for those who may add this kind of record."""

        @wraps(view)
        def guarded(request: HttpRequest, **parts: Any) -> Any:
            if not request.user.has_perm(f"moderation.add_{self.opts.model_name}"):
                raise PermissionDenied
            return view(request, **parts)

        return path(pattern, self.admin_site.admin_view(guarded), name=f"moderation_{name}")

    def page(self, request: HttpRequest, template: str, title: object, **context: Any) -> HttpResponse:
        shared = {**self.admin_site.each_context(request), "opts": self.opts, "title": str(title)}
        return TemplateResponse(request, f"admin/moderation/{template}.html", shared | context)
