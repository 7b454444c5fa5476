"""The sports that a player has chosen to count."""

from collections.abc import Collection

from django.utils.translation import pgettext_lazy

from territory.models import World

from .models import SportChoice
from .readers.sports import HIKE, ON_FOOT, OTHER, RIDE, RUN, SPORTS, WALK

NAMES = {
    RUN: pgettext_lazy("sport", "Run"),
    WALK: pgettext_lazy("sport", "Walk"),
    HIKE: pgettext_lazy("sport", "Hike"),
    RIDE: pgettext_lazy("sport", "Ride"),
    OTHER: pgettext_lazy("sport", "Other sport"),
}


def sports_of(player_id: int) -> Collection[str]:
    choice = SportChoice.objects.filter(player_id=player_id).first()
    return choice.sports if choice else ON_FOOT


def sports_in(world: World, player_id: int) -> Collection[str]:
    return SPORTS if world.practice else sports_of(player_id)


def choose(player_id: int, sports: Collection[str]) -> None:
    SportChoice.objects.update_or_create(player_id=player_id, defaults={"sports": list(sports)})
