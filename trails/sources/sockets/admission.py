"""Who is at the other end of a socket, and whether they may be there."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import DisallowedHost
from django.db.models.expressions import RawSQL
from django.http import HttpRequest, QueryDict, parse_cookie
from django.utils import timezone

from config.lib.sql import array, query
from players.authentication import bearer_of, refuse_if_suspended
from players.models import Player
from territory.matches.access import watched
from territory.models import World, side_of
from territory.models.sides import TIES, Ties
from territory.worlds.access import world_for

_worlds: WeakValueDictionary[tuple[int, datetime], World] = WeakValueDictionary()


class Admission(NamedTuple):
    world: World
    player_id: int | None
    side: str | None


def request_of(scope: Mapping[str, Any]) -> HttpRequest:
    """The handshake as a request, so that Django's own login and language code can read it."""
    request = HttpRequest()
    for name, value in scope["headers"]:
        request.META["HTTP_" + name.decode("latin-1").upper().replace("-", "_")] = value.decode("latin-1")
    request.META["REMOTE_ADDR"] = (scope.get("client") or [""])[0]
    request.COOKIES = parse_cookie(request.META.get("HTTP_COOKIE", ""))
    request.GET = QueryDict(scope.get("query_string", b""))
    return request


def is_foreign(request: HttpRequest) -> bool:
    """Whether a page of another site opened the socket. Programs send no Origin."""
    origin = request.headers.get("Origin")
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS:
        return False
    try:
        return urlsplit(origin).netloc != request.get_host()
    except (ValueError, DisallowedHost):
        return True


def admit(request: HttpRequest, slug: str) -> Admission:
    if match := watched(request, slug):
        return Admission(_shared(match.world), None, None)
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    user = bearer_of(request.headers.get("Authorization", "")) or get_user(request)
    if isinstance(user, Player):
        refuse_if_suspended(user)
        world = world_for(user, slug)
        return Admission(_shared(world), user.pk, side_of(world, user.pk))
    return Admission(_shared(world_for(AnonymousUser(), slug)), None, None)


def _shared(world: World) -> World:
    """One copy serves all of a world's sockets, with all that is worked out from it."""
    return _worlds.setdefault((world.pk, world.updated_at), world)


class Recheck(NamedTuple):
    """The facts on which admissions rest, read for all sockets at once."""

    ties: dict[int, Ties]
    worlds: dict[int, datetime]
    # Pairs of a private world and a player.
    members: set[tuple[int, int]]

    def upholds(self, admission: Admission) -> bool:
        world, player_id, side = admission
        if self.worlds.get(world.pk) != world.updated_at:
            return False
        if player_id is None or player_id not in self.ties:
            return player_id is None and not world.private
        is_welcome = (
            not world.private or world.atlas_of_id == player_id or (world.pk, player_id) in self.members
        )
        return is_welcome and side_of(world, self.ties[player_id]) == side


def read_recheck(admissions: Collection[Admission]) -> Recheck:
    player_ids = {one.player_id for one in admissions if one.player_id}
    rows = query(
        f"""SELECT {TIES} FROM players_player p LEFT JOIN clans_membership m ON m.player_id = p.id
            WHERE p.id = ANY(%s::bigint[]) AND p.is_active AND (p.suspended_until > %s) IS NOT TRUE""",
        [array(player_ids), timezone.now()],
    )
    ties = {row[0]: Ties.read(*row) for row in rows}
    worlds = World.objects.filter(pk__in={one.world.pk for one in admissions})
    members = World.members.through.objects.filter(world__in=worlds.filter(private=True))
    invited = array({one.player_id for one in admissions if one.player_id and one.world.private})
    members = members.filter(player_id__in=RawSQL("SELECT unnest(%s::bigint[])", [invited]))
    return Recheck(
        ties,
        dict(worlds.values_list("pk", "updated_at")),
        set(members.values_list("world_id", "player_id")),
    )
