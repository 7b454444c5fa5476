"""The limits of matches, and the refusals of a field or a name."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from config.lib.refusals import Refusal
from territory.rules.matches.field import MAX_FIELD_M, MAX_LATITUDE, MIN_FIELD_M, BadField

__all__ = ["MAX_FIELD_M", "MIN_FIELD_M"]

MIN_TEAMS, MAX_TEAMS = 2, 12
MAX_PLAYERS = 200
MAX_MINUTES = 480
MAX_NO_GO, MAX_CORNERS = 20, 200
MAX_NAME, MAX_TEAM_NAME, MAX_NICKNAME, MAX_MESSAGE = 80, 40, 40, 200
MAX_UNFINISHED = 10
MAX_WAIT_DAYS = 30
MAX_PAUSES, MAX_PAUSE_S = 50, 86_400
KEEP_GUESTS_S = 7 * 86_400

# (calls, seconds). An address may be a whole school's.
NEW_MATCHES = (30, 86_400)
# Placing bases on a tangled field takes seconds, whether or not it is accepted.
FIELDS = (60, 600)
WRONG_CODES_BY_ADDRESS = (300, 600)
GUESTS_BY_ADDRESS = (1000, 600)
CHANGES = (300, 60)

FAULTS = {
    "size": gettext_lazy("A field is from %(least)d m to %(most)d km across."),
    "polar": gettext_lazy("A field must lie within %(latitude)d° of the equator."),
    "crossed": gettext_lazy("The edge of the field crosses itself."),
    "split": gettext_lazy("The no-go areas cover the field or cut it in two."),
    "crowded": gettext_lazy(
        "There is no room for so many bases. Make the field larger, or have fewer teams."
    ),
    "off_field": gettext_lazy("A base must lie on the field, outside the no-go areas."),
    "too_near": gettext_lazy("That is too near another team's base."),
}
# Emoji are put together with it.
JOINER = "\u200d"


@contextmanager
def checking_field() -> Iterator[None]:
    try:
        yield
    except BadField as bad:
        figures = {"least": MIN_FIELD_M, "most": MAX_FIELD_M // 1000, "latitude": MAX_LATITUDE}
        raise Refusal("bad_field", str(FAULTS[bad.fault]) % figures, status=400) from None


def tidied(text: str, most: int) -> str:
    """What somebody typed, on one line."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    seen = text.replace(JOINER, "")
    if not (seen.strip() and seen.isprintable() and len(text) <= most):
        message = _("Type from 1 to %(most)d characters, none of them invisible.") % {"most": most}
        raise Refusal("invalid", message, status=400)
    return text
