"""Badges, for things worth doing in this game. None is for speed, or for going out without rest days."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from config.lib.units import spell_area, spell_distance

from .efforts import Effort
from .weeks import Week, longest_streak

WIDE_M2 = 1_000_000
REALM_M2 = 10_000_000
FAR_M = 100_000


class Badge(NamedTuple):
    key: str
    icon: str
    name: str
    task: str
    # How much of the task is done, from 0.
    share: float

    @property
    def earned(self) -> bool:
        return self.share >= 1

    @property
    def percent(self) -> int:
        return min(100, int(self.share * 100))


def badges_of(efforts: Sequence[Effort], weeks: Sequence[Week]) -> list[Badge]:
    gains = [effort.gained_m2 for effort in efforts if effort.gained_m2 >= 1]
    in_a_row = longest_streak(weeks)
    return [
        Badge("first", "flag", _("First ground"), _("Gain land on an outing."), len(gains)),
        Badge(
            "wide",
            "hexes",
            _("Wide loop"),
            _("Gain %(area)s on one outing.") % {"area": spell_area(WIDE_M2)},
            max(gains, default=0) / WIDE_M2,
        ),
        Badge("explorer", "map", _("Explorer"), _("Gain new land on 10 outings."), len(gains) / 10),
        Badge(
            "keeper",
            "undo",
            _("Keeper"),
            _("Renew your land on 5 outings."),
            sum(effort.renewed_m2 >= 1 for effort in efforts) / 5,
        ),
        Badge(
            "challenger",
            "aim",
            _("Challenger"),
            _("Take ground from a rival."),
            any(effort.taken_m2 >= 1 for effort in efforts),
        ),
        Badge("regular", "check", _("Regular"), _("Meet your goal 4 weeks in a row."), in_a_row / 4),
        Badge(
            "far",
            "route",
            _("Long way"),
            _("Cover %(distance)s in all, at any pace.") % {"distance": spell_distance(FAR_M)},
            sum(effort.metres for effort in efforts) / FAR_M,
        ),
        Badge(
            "realm",
            "home",
            _("Realm"),
            _("Gain %(area)s in all.") % {"area": spell_area(REALM_M2)},
            sum(gains) / REALM_M2,
        ),
        Badge("seasoned", "chart", _("Seasoned"), _("Meet your goal 12 weeks in a row."), in_a_row / 12),
    ]


def nearest(badges: Sequence[Badge]) -> Badge | None:
    """The one to go for next."""
    return max((badge for badge in badges if not badge.earned), key=lambda badge: badge.share, default=None)
