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
# The same in German, French, Spanish, Portuguese, Italian, Dutch, Russian, Japanese and Chinese, into which
# Strava and some apps translate. The last two put no space before a word.
OTHER_LANGUAGES = {
    OTHER: r"schwimm|freiwasser|(ski)?langlauf|eislauf|rudern|kajak|kanu|segeln|nata[cçt]|patin|aviron|voile"
    r"|canoë|esqu[ií]|remo\b|vela\b|caiaque|canoa|nuot|sci\b|pattin|zwem|schaats|roei|zeil"
    r"|плаван|заплыв|лыж|коньк|ролик|гребл|каяк|сноуборд|\w*(スキー|スイム|水泳|スケート|カヤック|滑雪|游泳)",
    RIDE: r"rad(fahr|tour)|fahrrad|schotterfahrt|gravel|mountainbik|v[ée]lo(?!c)|vtt|bici|cicl|pedal|fiets"
    r"|rit\b|заезд|вело|маунтинбайк|\w*(ライド|自転車|サイクリング|骑行|騎|自行车)",
    RUN: r"(trail)?lauf|course à|carrera|corrida|corsa|hardlo|(за|про)?бе[гж]|\w*(ランニング|ラン\b|跑)",
    HIKE: r"wander|schneeschuh|randonn|senderis|trilha|escursion|хайкинг|поход"
    r"|\w*(ハイ[キク]|登山|徒步|健行)",
    WALK: r"spazier|gehen|marche|camm?in|wandel|ходьб|прогулк|\w*(ウォー[キク]|步行|健走)",
}
NAMES = {sport: re.compile(rf"\b({WORDS[sport]}|{OTHER_LANGUAGES[sport]})") for sport in WORDS}
VIRTUAL = re.compile(
    r"zwift|rouvy|mywhoosh|kinomap|fulgaz|bkool|trainerroad|treadmill"
    r"|virtual[ _]?(ride|run|activity|training)|indoor[ _]?(cycling|running|walking)",
    re.IGNORECASE,
)
BETWEEN_WORDS = re.compile(r"_|(?<=[a-z])(?=[A-Z])")
LONGEST_NAME = 255

FIT_SPORTS = {
    **dict.fromkeys((1, 66), RUN),
    **dict.fromkeys((11, 65), WALK),
    **dict.fromkeys((16, 17, 35), HIKE),
    **dict.fromkeys((2, 21), RIDE),
    # On water, snow, skates or a horse, with an engine, and in the air.
    **dict.fromkeys((5, 12, 13, 14, 15, 19, 20, 22, 23, 24, 26, 27, 30, 32, 33, 34, *range(36, 45)), OTHER),
}


def sport_named(name: str) -> str:
    """However it is spelt: "TrailRun", "mountain_biking", "HIKING", "Radfahrt"."""
    words = BETWEEN_WORDS.sub(" ", name[:LONGEST_NAME]).lower()
    return next((sport for sport, begins in NAMES.items() if begins.search(words)), "")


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
