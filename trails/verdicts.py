"""Why a fix was not played, in words."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from territory.games.turns import Json
from territory.rules.walking.fixes import PLAYED

SENTENCES = {
    "riding": _("You were moving faster than anybody runs, so nothing was laid."),
    "inaccurate": _("The position was not accurate enough."),
    "future": _("Its time is in the future. Check the device's clock."),
    "too_old": _("It is too old to count."),
    "duplicate": _("That moment of your walk was already played."),
    "outlier": _("It lay far from the positions before and after it."),
    "past_season": _("It was made in a season whose standings are already final."),
    "quiet": _("It was in one of your quiet zones."),
    "outside": _("It was outside this world's area."),
}


def explained(counts: Mapping[str, int]) -> list[Json]:
    return [
        {"reason": verdict, "message": str(SENTENCES[verdict]), "count": count}
        for verdict, count in sorted(counts.items())
        if verdict != PLAYED
    ]
