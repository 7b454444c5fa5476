"""The site's menus."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from clans.reading import requests_for_leader
from players.admin_site.site import may_enter


def players(request: HttpRequest, *_: Any) -> bool:
    return request.user.is_authenticated


def regulars(request: HttpRequest, *_: Any) -> bool:
    """Players who are more than a match's guests."""
    return request.user.is_authenticated and not request.user.is_guest


def visitors(request: HttpRequest, *_: Any) -> bool:
    return not request.user.is_authenticated


class Entry(NamedTuple):
    """In a world's menu the route takes the world's slug, and `shown` is also given the world."""

    label: StrOrPromise
    route: str
    shown: Callable[..., Any] = lambda *_: True
    # How many things wait there.
    waiting: Callable[[HttpRequest], int] = lambda request: 0
    icon: str = ""
    # A place is marked on the pages whose paths begin so, as well as on its own.
    covers: tuple[str, ...] = ()


# At the bottom of a player's every page. Five fit on a phone.
PLACES = [
    Entry(pgettext_lazy("the first page", "Home"), "landing", icon="home"),
    Entry(_("Map"), "play-outside", icon="map", covers=("/play/",)),
    Entry(pgettext_lazy("a run that is planned", "Plan"), "planner", icon="route", covers=("/plans/",)),
    Entry(_("Progress"), "progress", icon="chart", covers=("/outings/",)),
    Entry(
        pgettext_lazy("the rest of the menu", "More"),
        "more",
        waiting=lambda request: sum(entry.waiting(request) for entry in SITE),
        icon="menu",
        covers=("/account", "/clans", "/matches", "/worlds"),
    ),
]
# A visitor's header, and a player's More page.
SITE: list[Entry] = [
    Entry(_("Worlds"), "worlds"),
    Entry(_("Outings"), "outings", players),
    Entry(_("Matches"), "matches"),
    Entry(_("Clans"), "clans"),
    Entry(
        _("Admin"),
        "admin:index",
        lambda request: may_enter(request.user),
        waiting=lambda request: requests_for_leader(request.user),
    ),
    Entry(_("Account"), "account", players),
    Entry(_("Log in"), "account_login", visitors),
    Entry(_("Sign up"), "account_signup", lambda request: settings.SIGNUP_OPEN and visitors(request)),
]
ACCOUNT = [
    Entry(_("Notifications"), "notifications"),
    Entry(_("Connections"), "connections"),
    Entry(_("Tracker apps"), "devices"),
    Entry(_("Recordings and photos"), "uploads"),
    Entry(_("My atlas"), "atlas"),
    Entry(_("Privacy and quiet zones"), "privacy"),
]
WORLD = [
    Entry(_("Leaderboards"), "leaderboards"),
    Entry(_("News"), "feed", players),
    Entry(_("My profile"), "own-profile", players),
    Entry(
        _("Notifications"),
        "world-notifications",
        lambda request, world: players(request) and not world.practice,
    ),
    Entry(
        _("Seasons and fading"),
        "seasons",
        lambda request, world: world.fade_days or world.season_ends_at or world.seasons.exists(),
    ),
    Entry(_("Tracker apps"), "world-devices", players),
    Entry(_("Recordings and photos"), "world-uploads", players),
    Entry(
        _("Edit the map"),
        "admin:moderation_map",
        lambda request, world: request.user.has_perm("moderation.add_edit"),
    ),
]


def links(menu: Iterable[Entry], request: HttpRequest, *world: Any) -> list[dict[str, Any]]:
    return [
        {
            "label": entry.label,
            "url": (url := reverse(entry.route, args=[one.slug for one in world])),
            "icon": entry.icon,
            "current": request.path == url or request.path.startswith(entry.covers),
            "waiting": entry.waiting(request),
        }
        for entry in menu
        if entry.shown(request, *world)
    ]
