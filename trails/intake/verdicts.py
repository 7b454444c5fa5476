"""Why a fix was not played, in words."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers as s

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
    "not_running": _("The match's clock was not running."),
    "no_team": _("Join a team to play."),
    # Why something that a tracker or a file held never became a fix.
    "no_time": _("It had a position but no time."),
    "no_position": _("It held no position: a status message, or a moment without a signal."),
    "bad_position": _("Its coordinates are not a place on Earth."),
    "bad_time": _("Its time is impossible or cannot be read."),
    "unreadable": _("The message is not in this app's format. Check the address in the app's settings."),
    "encrypted": _("The message is encrypted. Remove the encryption key in the app's settings."),
    "ping": _("It was a ping, which repeats an old position."),
    "too_many": _("The message was over 2 MB or 5,000 positions. Choose smaller batches in the app."),
    "barred": _("Your account could not play in this world at the time."),
}


def explained(counts: Mapping[str, int]) -> list[Json]:
    return [
        {"reason": verdict, "message": str(SENTENCES[verdict]), "count": count}
        for verdict, count in sorted(counts.items())
        if verdict != PLAYED
    ]


class IgnoredSerializer(s.Serializer[Any]):
    reason = s.CharField()
    message = s.CharField()
    count = s.IntegerField()
