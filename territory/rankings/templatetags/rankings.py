"""Figures and links for the pages of leaderboards, profiles and the feed."""

from django import template
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from territory.live.news import spell_area
from territory.models import World
from territory.rankings.clan_land import land_of
from territory.rankings.feed import CUTS

register = template.Library()
register.filter("area", spell_area)

_LOOKS = {
    **dict.fromkeys(["founded", "captured"], ("flag", "good")),
    **dict.fromkeys(["cut_rival", "cut_draft"], ("cut", "good")),
    **dict.fromkeys(CUTS, ("cut", "bad")),
    **dict.fromkeys(["land_lost", "fading", "faded"], ("warning", "bad")),
}


@register.filter
def distance(metres: int) -> str:
    if metres < 1000:
        return _("%(number)s m") % {"number": metres}
    return _("%(number)s km") % {"number": number_format(round(metres / 1000, 1), force_grouping=True)}


@register.filter
def owner_id(side: str) -> int:
    return int(side.partition(":")[2])


@register.simple_tag
def profile_url(world: World, side: str) -> str:
    return reverse(f"{side.partition(':')[0]}-profile", args=[world.slug, owner_id(side)])


@register.filter
def look(kind: str) -> tuple[str, str]:
    """An event's icon and tone."""
    return _LOOKS.get(kind, ("bell", "plain"))


register.simple_tag(land_of, name="clan_land")
