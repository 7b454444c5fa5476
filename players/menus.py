"""The site's menus. A feature adds its links beside its routes, so no page needs to know of it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django_stubs_ext import StrOrPromise


def anybody(request: HttpRequest, *_: Any) -> bool:
    return True


def players(request: HttpRequest, *_: Any) -> bool:
    return request.user.is_authenticated


def visitors(request: HttpRequest, *_: Any) -> bool:
    return not request.user.is_authenticated


class Entry(NamedTuple):
    rank: int
    label: StrOrPromise
    route: str
    shown: Callable[..., bool]
    # How many things wait there.
    waiting: Callable[[HttpRequest], int]


class Menu:
    def __init__(self) -> None:
        self._entries: dict[str, Entry] = {}

    def add(
        self,
        rank: int,
        label: StrOrPromise,
        route: str,
        shown: Callable[..., bool] = anybody,
        waiting: Callable[[HttpRequest], int] = lambda request: 0,
    ) -> None:
        """In a world's menu the route takes the world's slug, and `shown` is also given the world."""
        self._entries[route] = Entry(rank, label, route, shown, waiting)

    def links(self, request: HttpRequest, *world: Any) -> list[dict[str, Any]]:
        return [
            {
                "label": entry.label,
                "url": reverse(entry.route, args=[one.slug for one in world]),
                "waiting": entry.waiting(request),
            }
            for entry in sorted(self._entries.values(), key=lambda entry: entry.rank)
            if entry.shown(request, *world)
        ]


SITE = Menu()
ACCOUNT = Menu()
WORLD = Menu()
