"""A clan's land and who contributed it, for the clan's page."""

from collections import defaultdict

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, F, OuterRef, Sum
from django.utils.translation import gettext

from clans.models import Entry
from clans.reading import Contribution, WorldLand
from clans.sides import clan_key
from config.lib.units import spell_area
from players.models import Player
from territory.models import LandChange, Standing, World


def land_of(clan_id: int, viewer: Player | AnonymousUser) -> list[WorldLand]:
    """Each world that the viewer may see in which the clan has, or has had, land."""
    standings = Standing.objects.filter(side=clan_key(clan_id), world__in=World.objects.visible_to(viewer))
    admitted = Entry.objects.filter(clan=clan_id, kind__in=[Entry.Kind.FOUNDED, Entry.Kind.JOINED])
    names = dict(admitted.values_list("player_id", "player__username"))
    land = []
    for standing in standings.select_related("world").order_by("world_id"):
        # Adding and subtracting floats leaves a crumb when the last piece goes.
        world, area_m2 = standing.world, standing.area_m2 if standing.pieces else 0.0
        shares = _contributions(standing, names)
        land.append(WorldLand(world.slug, gettext(world.name), area_m2, spell_area(area_m2), shares))
    return land


def _contributions(standing: Standing, names: dict[int, str]) -> list[Contribution]:
    """The largest first. What came from no member, past or present, is put together under no name.

    Land that a member brought counts until they take it back.
    """
    history = LandChange.objects.filter(world=standing.world_id, void=False)
    taken_back = history.filter(
        kind="leave", before=standing.side_id, after=OuterRef("before"), pk__gt=OuterRef("pk")
    )
    gains = (
        history.filter(after=standing.side_id).exclude(kind="leave").exclude(Exists(taken_back), kind="join")
    )
    totals: dict[str | None, float] = defaultdict(float)
    for player_id, area_m2 in gains.values_list("player_id").annotate(net=Sum(F("area_m2") - F("void_m2"))):
        totals[names.get(player_id)] += area_m2
    ranked = sorted(totals.items(), key=lambda total: -total[1])
    return [
        Contribution(name, area_m2, spell_area(area_m2)) for name, area_m2 in ranked if round(area_m2) > 0
    ]
