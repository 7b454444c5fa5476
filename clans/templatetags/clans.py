"""Pieces about sides and clans, for any page."""

from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join

from players.models import Player

from .. import reading, roles, sides
from ..backends import LEAD
from ..colours import PALETTE
from ..forms import SharingForm
from ..models import Role

register = template.Library()


@register.simple_tag
def swatch(colour: str) -> str:
    """An SVG attribute carries the colour, since the content security policy allows no inline style."""
    return format_html(
        '<svg class="swatch" viewBox="0 0 14 16" width="14" height="16" aria-hidden="true">'
        '<path d="M7 0l7 4v8l-7 4-7-4V4z" fill="{}"/></svg>',
        colour,
    )


@register.simple_tag
def colour_choices() -> str:
    return format_html_join(
        "", '<input type="radio" name="colour" value="{}" aria-label="{}">', PALETTE.items()
    )


@register.inclusion_tag("clans/notice.html", takes_context=True)
def clan_notice(context: Context) -> dict[str, Any]:
    """Requests that wait for the user, the user's own request, or how it ended."""
    user = context["user"]
    return {
        "own": roles.membership_of(user),
        "awaiting": reading.requests_awaiting(user),
        "asked": reading.request_of(user),
        "bad_news": reading.bad_news_for(user),
    }


@register.inclusion_tag("clans/side_cards.html", takes_context=True)
def side_cards(context: Context) -> dict[str, Any]:
    own = roles.membership_of(context["user"])
    return {
        "side": sides.own_side(context["user"]),
        "own": own,
        "sharing": own and SharingForm(initial={"shares_position": own.shares_position}),
    }


@register.simple_tag(takes_context=True)
def requests_awaiting(context: Context) -> int:
    return reading.requests_for_leader(context["user"])


@register.inclusion_tag("admin/clans/desk.html", takes_context=True)
def leader_desk(context: Context) -> dict[str, Any]:
    """The top of the admin's first page, for a leader."""
    own = roles.membership_of(context["user"])
    if own is None or own.role != Role.LEADER:
        return {}
    return {
        "user": context["user"],
        "clan": own.clan,
        "requests": own.clan.requests.select_related("player"),
        "links": reading.working_links(own.clan),
        "history": own.clan.history.select_related("player")[:6],
    }


@register.filter
def only_leads(user: Player) -> bool:
    """Whether the leader's desk holds all that the user can do in the admin."""
    return user.get_all_permissions() == {LEAD}
