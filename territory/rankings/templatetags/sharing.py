"""A side's land on a page, and what a link to a public page unfolds into."""

from django import template
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.template.context import RequestContext
from django.templatetags.static import static
from django.urls import reverse

from clans.models import Invitation
from clans.sides import clan_key
from territory.games.turns import Json
from territory.models import Standing, World
from territory.rankings.portraits import portrait_of

register = template.Library()
register.simple_tag(portrait_of)
register.filter(clan_key)


def _public_land() -> QuerySet[Standing]:
    """Real worlds' first, and the largest first."""
    held = Standing.objects.filter(world__in=World.objects.visible_to(AnonymousUser()), pieces__gt=0)
    return held.select_related("world").order_by("world__practice", "-area_m2")


@register.inclusion_tag("parts/preview.html", takes_context=True)
def preview(context: RequestContext, title: str, text: str = "", slug: str = "", side: str = "") -> Json:
    """With a picture of the side's land, or of the world's leader's. Whatever unfolds links has no login."""
    request = context.request
    if request.user.is_authenticated:
        return {}
    wanted = {name: value for name, value in (("world__slug", slug), ("side", side)) if value}
    held = _public_land().filter(**wanted).first() if wanted else None
    image = static("img/app-512.png")
    if held:
        image = reverse("land-preview", args=[held.world.slug, *held.side_id.split(":")])
    return {"title": title, "text": text, "wide": bool(held), "image": request.build_absolute_uri(image)}


@register.simple_tag
def map_with_invitation(link: Invitation) -> str:
    """The clan's land on a public map, where the invitation is offered. Empty if it has no such land."""
    held = _public_land().filter(side=clan_key(link.clan_id)).first()
    portrait = held and portrait_of(held.world, held.side_id)
    return portrait["url"].replace("#", f"?invitation={link.code}#") if portrait else ""
