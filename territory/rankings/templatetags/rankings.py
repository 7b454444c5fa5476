"""Figures and links for the pages of leaderboards, profiles and the feed."""

from django import template
from django.urls import reverse

from clans.sides import number_of, role_of
from config.lib.units import spell_area, spell_distance, spell_length
from territory.models import World
from territory.rankings.clan_land import land_of
from territory.rankings.feed import CUTS

register = template.Library()
register.filter("area", spell_area)
register.filter("distance", spell_distance)
register.filter("owner_id", number_of)
register.filter("metres", spell_length)

_LOOKS = {
    **dict.fromkeys(["founded", "captured"], ("flag", "good")),
    **dict.fromkeys(["cut_rival", "cut_draft"], ("cut", "good")),
    **dict.fromkeys(CUTS, ("cut", "bad")),
    **dict.fromkeys(["land_lost", "fading", "faded"], ("warning", "bad")),
}


@register.simple_tag
def profile_url(world: World, side: str) -> str:
    return reverse(f"{role_of(side)}-profile", args=[world.slug, number_of(side)])


@register.filter
def look(kind: str) -> tuple[str, str]:
    """An event's icon and tone."""
    return _LOOKS.get(kind, ("bell", "plain"))


register.simple_tag(land_of, name="clan_land")
