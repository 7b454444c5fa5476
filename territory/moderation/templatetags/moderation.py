"""The moderator's part of the admin's front page."""

from typing import Any

from django import template
from django.template import Context

from territory.models import World

from ..models import Report

register = template.Library()


@register.inclusion_tag("admin/moderation/desk.html", takes_context=True)
def moderator_desk(context: Context) -> dict[str, Any]:
    waiting = Report.objects.filter(status=Report.Status.OPEN)
    return {
        "perms": context["perms"],
        "waiting": waiting,
        "oldest": waiting.select_related("player", "clan").defer("track").order_by("pk")[:5],
        "worlds": World.objects.visible_to(context["user"]),
    }
