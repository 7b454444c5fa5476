"""Getting at a world."""

from dataclasses import asdict

from django.contrib.auth.models import AnonymousUser
from django.contrib.gis.geos import Point
from django.utils.translation import gettext as _

from config.lib.refusals import Refusal
from players.models import Player
from territory.games.turns import Json
from territory.models import World
from territory.rules.blocks import wrap_lng


def is_open_to(user: Player | AnonymousUser, world: World) -> bool:
    # Asking for the user's rights takes three queries, which a public world can do without.
    is_public = not (world.private or (isinstance(user, Player) and user.is_guest))
    return is_public or World.objects.open_to(user).filter(pk=world.pk).exists()


def world_for(user: Player | AnonymousUser, slug: str) -> World:
    """To an outsider a private world is exactly like one that does not exist."""
    for world in World.objects.filter(slug=slug):
        if is_open_to(user, world):
            return world
    raise Refusal("no_such_world", _("There is no such world."), status=404)


def _start(world: World) -> Json:
    """A bounded world's map opens inside its area, wherever its starting point was left."""
    start = Point(world.start_lng, world.start_lat)
    if world.bounds and not world.bounds.covers(start):
        start = world.bounds.point_on_surface
    return {"lat": start.y, "lng": wrap_lng(start.x) if abs(start.x) > 180 else start.x}


def describe(world: World) -> Json:
    return {
        "slug": world.slug,
        "name": world.name if world.is_match else _(world.name),
        "description": _(world.description) if world.description else "",
        "game": world.game,
        "practice": world.practice,
        "private": world.private,
        "match": world.is_match,
        "start": _start(world),
        "bounds": world.bounds.coords if world.bounds else None,
        "uploads": world.uploads,
        "photos": world.photos,
        "season_ends_at": world.season_ends_at,
        "rules": asdict(world.limits) | asdict(world.settings),
    }
