"""Which sport a recording says it is. One that says nothing known has the sport "", and always counts."""

import re
from collections.abc import Collection

from django.utils.translation import gettext as _

from .limits import Unusable

RUN, WALK, HIKE, RIDE, OTHER = SPORTS = "run", "walk", "hike", "ride", "other"
ON_FOOT = RUN, WALK, HIKE

# How a word of the sport's name begins. The first match decides, so that "horse riding" is no ride.
WORDS = {
    OTHER: r"motor|horse|driv|car\b|snowmobil|snowboard|ski(?!p)|skat|swim|rowing|kayak|canoe|paddl|sail"
    r"|boat|(wind|kite)?surf|(para|hang )glid|flying|airplane",
    RIDE: r"rid(e|ing)|e?bik|(bi|hand)?cycl|mtb|velomobile",
    RUN: r"run|jog|orienteer",
    HIKE: r"hik|trek|snowshoe|mountaineer",
    WALK: r"walk|wheelchair",
}
VIRTUAL = re.compile(
    r"zwift|rouvy|mywhoosh|kinomap|fulgaz|bkool|trainerroad|treadmill"
    r"|virtual[ _]?(ride|run|activity|training)|indoor[ _]?(cycling|running|walking)",
    re.IGNORECASE,
)
BETWEEN_WORDS = re.compile(r"_|(?<=[a-z])(?=[A-Z])")

FIT_SPORTS = {
    **dict.fromkeys((1, 66), RUN),
    **dict.fromkeys((11, 65), WALK),
    **dict.fromkeys((16, 17, 35), HIKE),
    **dict.fromkeys((2, 21), RIDE),
    # On water, snow, skates or a horse, with an engine, and in the air.
    **dict.fromkeys((5, 12, 13, 14, 15, 19, 20, 22, 23, 24, 26, 27, 30, 32, 33, 34, *range(36, 45)), OTHER),
}


def sport_named(name: str) -> str:
    """From an English name, however it is spelt: "TrailRun", "mountain_biking", "HIKING"."""
    words = BETWEEN_WORDS.sub(" ", name).lower()
    return next((sport for sport, begins in WORDS.items() if re.search(rf"\b({begins})", words)), "")


def main_sport(one: str, other: str) -> str:
    """A file of several sports, such as a triathlon, counts for its part on foot."""
    return min(one, other, key=(*SPORTS, "").index)


def check_sport(sport: str, chosen: Collection[str]) -> None:
    if sport and sport not in chosen:
        message = _(
            "This is recorded as a sport that you have not chosen to count. "
            "If it should count, choose it under Connections and send it again."
        )
        raise Unusable("sport", message)
