"""Events as sentences, in the reader's language."""

from collections.abc import Sequence

from django.utils.translation import gettext, gettext_lazy
from django_stubs_ext import StrOrPromise

from clans.sides import TEAM, role_of, side_key
from config.lib import clock, times
from config.lib.units import KILOMETRES, spell_area, using
from players.models import Player
from territory.games import GAMES, leaving
from territory.games.turns import Json
from territory.models import Entrant, Event, World, side_of

from .changes import describe_sides

FROM_MODERATORS = {
    "edit_lost": gettext_lazy("A moderator took %(area)s of your land: %(reason)s"),
    "edit_gained": gettext_lazy("A moderator gave you %(area)s: %(reason)s"),
    "edit_swept": gettext_lazy("A moderator removed a trail of yours: %(reason)s"),
    "edit_relaid": gettext_lazy("A moderator put back a trail of yours: %(reason)s"),
    "rolled_back": gettext_lazy(
        "A moderator took back what you gained here. Days covered: %(days)d. %(reason)s"
    ),
    "renamed": gettext_lazy(
        "A moderator changed your name to %(rival)s, and you log in with that now: %(reason)s"
    ),
    "clan_renamed": gettext_lazy(
        "A moderator edited the name or description of your clan, %(rival)s: %(reason)s"
    ),
}

# A sentence may use any key of the event's data, `rival` as a name, and `area` for its `area_m2`.
SENTENCES: dict[str, StrOrPromise] = {
    "founded": gettext_lazy("You founded a base of %(area)s."),
    "captured": gettext_lazy("You took %(area)s."),
    "arrived": gettext_lazy("Your outing has arrived, and gained %(area)s."),
    "left_open": gettext_lazy("What you enclosed is larger than %(limit)d cells, so it was left open."),
    "shielded": gettext_lazy("A newcomer's shield kept %(area)s of what you enclosed from you."),
    "cut_rival": gettext_lazy("You cut the trail of %(rival)s."),
    "trail_cut": gettext_lazy("%(rival)s cut your trail."),
    "land_lost": gettext_lazy("%(rival)s took %(area)s of your land."),
    "trail_expired": gettext_lazy("A trail of yours had not grown for %(hours)d h, and is gone."),
    "shield_lifted": gettext_lazy("Your side attacked a rival, so your newcomer's shield is gone."),
    "fading": gettext_lazy(
        "Some of your land will fade unless one of your side goes near it. Days left: %(days)d."
    ),
    "faded": gettext_lazy("%(area)s of your land has faded, since nobody of your side went near it."),
    "season_ended": gettext_lazy(
        "Season %(number)d is over, and your rank is %(rank)d. The map starts empty."
    ),
    **FROM_MODERATORS,
    **leaving.NEWS,
    **{kind: sentence for game in GAMES.values() for kind, sentence in game.news.items()},
}
# For a reader who did not do it themselves.
OF_A_CLANMATE: dict[str, StrOrPromise] = {
    "founded": gettext_lazy("%(member)s founded a base of %(area)s."),
    "captured": gettext_lazy("%(member)s took %(area)s for your clan."),
    "left_open": gettext_lazy(
        "What %(member)s enclosed is larger than %(limit)d cells, so it was left open."
    ),
    "cut_rival": gettext_lazy("%(member)s cut the trail of %(rival)s."),
}
OF_A_TEAMMATE = OF_A_CLANMATE | {"captured": gettext_lazy("%(member)s took %(area)s for your team.")}


def audiences_of(world: World, player_id: int) -> set[str]:
    return {side_key(player_id), side_of(world, player_id)}


def hides_place(kind: str, side: str, data: Json, reader_id: int) -> bool:
    """A cut is made where the cutter stands, so with their name it would tell clanmates where they are."""
    return kind == "cut_rival" and data.get("member", side) != side_key(reader_id)


def shown_data(side: str, data: Json) -> Json:
    """A teammate's key would lead from their nickname to their account's public profile."""
    if role_of(side) != TEAM:
        return data
    return {name: value for name, value in data.items() if name != "member"}


def worded(events: Sequence[Event], reader_id: int) -> list[Json]:
    named = {event.data[role] for event in events for role in ("rival", "member") if role in event.data}
    names = {key: side["name"] for key, side in describe_sides(named).items()}

    def by_another(event: Event) -> bool:
        return event.kind in OF_A_CLANMATE and event.data.get("member", event.side_id) != side_key(reader_id)

    def place(event: Event) -> Json:
        hidden = hides_place(event.kind, event.side_id, event.data, reader_id)
        return {"lat": None if hidden else event.lat, "lng": None if hidden else event.lng}

    # In a match players go by their nicknames.
    entrants = Entrant.objects.filter(match__in={e.world_id for e in events if role_of(e.side_id) == TEAM})
    nicknames = {(one.match_id, side_key(one.player_id)): one.nickname for one in entrants}

    def sentence(event: Event) -> str:
        member, in_team = event.data.get("member", ""), role_of(event.side_id) == TEAM
        words = event.data | {
            "rival": names.get(event.data.get("rival", ""), ""),
            # The account may be gone, and a clan's older news names nobody.
            "member": (nicknames.get((event.world_id, member)) if in_team else names.get(member))
            or gettext("A member"),
            "area": spell_area(event.data.get("area_m2", 0)),
        }
        of_another = OF_A_TEAMMATE if in_team else OF_A_CLANMATE
        message = str((of_another if by_another(event) else SENTENCES)[event.kind]) % words
        if found_after := event.data.get("found_after"):
            time = times.moment(clock.moment(found_after))
            message += " " + gettext("You can found a base again on %(time)s.") % {"time": time}
        return message

    # Sockets and notifications have no request to say whose units these are.
    chosen = Player.objects.filter(pk=reader_id).values_list("units", flat=True)
    has_areas = any("area_m2" in event.data for event in events)
    with using((chosen.first() if has_areas else None) or KILOMETRES):
        sentences = [sentence(event) for event in events]

    return [
        {
            "id": event.pk,
            "kind": event.kind,
            "message": message,
            "time": event.at,
            **place(event),
            "data": shown_data(event.side_id, event.data),
        }
        for event, message in zip(events, sentences, strict=True)
    ]
