"""What Home tells a player: how things stand, and the one thing worth doing next."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clans.roles import membership_of
from clans.sides import side_key
from config.lib.units import spell_distance
from players.models import Player
from territory.games import GAMES
from territory.games.turns import Json
from territory.live.news import OF_A_CLANMATE
from territory.models import World, side_of
from territory.rankings import feed
from territory.rankings.portraits import portrait_of
from territory.seasons.warnings import warnings_for
from trails.progress.efforts import efforts_of
from trails.progress.goals import week_of_clan
from trails.progress.weeks import Week, streak, weeks_lived

from .worlds import first_world, played_worlds

NEWS_SHOWN = 3


class Step(NamedTuple):
    text: str
    # Where on the map it is, if anywhere.
    url: str = ""


def home_of(player: Player, slug: str | None) -> Json | None:
    """In the world that `slug` names, if they play it. None if no world is open to them."""
    worlds = played_worlds(player)
    if all(world.practice for world in worlds) and (first := first_world(player)):
        worlds.insert(0, first)
    if not worlds:
        return None
    world = next((one for one in worlds if one.slug == slug), worlds[0])
    side, own = side_of(world, player.pk), membership_of(player)
    portrait, weeks = portrait_of(world, side), weeks_lived(player, efforts_of(player))
    news = [entry for entry in feed.page_of(world, player.pk)["entries"] if _is_news(entry, player)]
    warnings = [
        warning | {"url": feed.link_to(world, warning.get("lat"), warning.get("lng"))}
        for warning in warnings_for(world, side)
    ]
    return {
        "world": world,
        "worlds": worlds,
        "portrait": portrait,
        "starts": GAMES[world.game].stakes(world) and not world.practice,
        "step": _next_step(world, portrait is not None, weeks[-1], news),
        "warnings": warnings,
        "news": news[:NEWS_SHOWN],
        "week": weeks[-1],
        "streak": streak(weeks),
        "clan_week": own and week_of_clan(own.clan, player),
    }


def _is_news(entry: Json, player: Player) -> bool:
    """Unread, and not their own doing. Fading has a warning for as long as it holds."""
    own = side_key(player.pk)
    by_them = entry["kind"] in OF_A_CLANMATE and entry["data"].get("member", own) == own
    return entry["new"] and not by_them and entry["kind"] != "fading"


def _next_step(world: World, has_land: bool, week: Week, news: list[Json]) -> Step:
    if world.practice:
        return Step(_("Practice counts toward nothing, so try what you like."))
    if not has_land and GAMES[world.game].stakes(world):
        return Step(_("Press Start and go once round the neighbourhood. The ground inside is yours."))
    if not has_land:
        return Step(_("Open the map and found a base, somewhere away from your door."))
    if any(effort.day == timezone.localdate() for effort in week.efforts):
        return Step(_("You have been out today. Rest, or pick new streets for next time."))
    if lost := next((entry for entry in news if entry["kind"] == "land_lost"), None):
        return Step(_("Win back what you lost: loop round it from your own land."), lost["url"])
    if week.met:
        return Step(_("This week's goal is met. Any street that you have not run yet wins more land."))
    if not week.by_days:
        left = {"distance": spell_distance(week.left)}
        return Step(_("%(distance)s more meets this week's goal.") % left)
    days = round(week.left)
    if days > 7 - timezone.localdate().weekday():
        return Step(_("Any street that you have not run yet wins more land."))
    words = ngettext(
        "%(days)d more day out meets this week's goal.", "%(days)d more days out meet this week's goal.", days
    )
    return Step(words % {"days": days})
