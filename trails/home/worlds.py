"""The worlds that a player plays, as against those that they could."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import F, OuterRef, Q, Subquery

from clans.sides import usual_side
from players.models import Player
from territory.models import PlayerState, Standing, World
from trails.outings.models import Outing


def played_worlds(player: Player) -> list[World]:
    """Where they went out, moved, hold land or were let in. Real worlds first, and the latest first."""
    outings = Outing.objects.filter(player=player, world=OuterRef("pk")).order_by("-ended_at")
    worlds = World.objects.visible_to(player).annotate(last=Subquery(outings.values("ended_at")[:1]))
    played = worlds.filter(
        Q(last__isnull=False)
        | Q(pk__in=PlayerState.objects.filter(player_id=player.pk).values("world_id"))
        | Q(pk__in=Standing.objects.filter(side=usual_side(player.pk), pieces__gt=0).values("world_id"))
        | Q(pk__in=player.worlds.values("pk"))
    )
    return list(played.order_by("practice", F("last").desc(nulls_last=True), "pk"))


def first_world(user: Player | AnonymousUser) -> World | None:
    """Where a newcomer begins: the hex game if a real world has it, since it needs no base."""
    outdoors = World.objects.visible_to(user).filter(practice=False)
    return min(outdoors, key=lambda world: (world.private, world.game != "hexes"), default=None)


def current_world(user: Player | AnonymousUser) -> World | None:
    """The real world in which somebody's next outing is likely to be."""
    played = played_worlds(user) if isinstance(user, Player) else []
    return next((world for world in played if not world.practice), None) or first_world(user)
