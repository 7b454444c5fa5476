"""The worlds of a new server."""

from typing import Any

from django.utils.translation import gettext_noop

from territory.models import World

# Names and descriptions are translated when shown, for as long as the host keeps them.
WORLDS: list[dict[str, Any]] = [
    {
        "slug": "hexes",
        "name": gettext_noop("Hexes"),
        "description": gettext_noop("Start anywhere, walk a loop and take the land inside."),
        "game": "hexes",
        "crumb": 20,
    },
    {
        "slug": "triangles",
        "name": gettext_noop("Triangles"),
        "description": gettext_noop("Claim land three points at a time."),
        "game": "triangles",
    },
    {
        "slug": "practice",
        "name": gettext_noop("Hex practice"),
        "description": gettext_noop("Learn the hex game at your desk, with keys or taps."),
        "game": "hexes",
        "practice": True,
    },
    {
        "slug": "practice-triangles",
        "name": gettext_noop("Triangle practice"),
        "description": gettext_noop("Learn the triangle game by tapping the map."),
        "game": "triangles",
        "practice": True,
    },
]


def create_first_worlds(plan: list[Any] | None = None, **_: Any) -> None:
    going_back = any(backwards for _migration, backwards in plan or ())
    if not going_back and not World.objects.exists():
        for fields in WORLDS:
            World.objects.create(**fields)
