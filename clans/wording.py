"""The questions asked before what cannot be undone, the same on the site and in the admin."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from .models import Clan, Membership


class Question(NamedTuple):
    title: str
    consequence: str
    button: str


def names(things: Iterable[object]) -> str:
    return ", ".join(map(str, things))


def leaving(clan: Clan) -> Question:
    return Question(
        _("Leave %(clan)s?") % {"clan": clan},
        _(
            "You get back the land that you brought and the clan has never lost. "
            "Trails, and what you captured for the clan, stay with it."
        ),
        _("Leave the clan"),
    )


def disbanding(clan: Clan) -> Question:
    return Question(
        _("Disband %(clan)s?") % {"clan": clan},
        _(
            "Members get back the land that they brought and the clan has never lost. "
            "The rest turns neutral, in every world. This cannot be undone."
        ),
        _("Disband the clan"),
    )


def expelling(members: Iterable[Membership]) -> Question:
    return Question(
        _("Expel %(names)s?") % {"names": names(members)},
        _(
            "They take back the land that they brought, and what they captured stays. "
            "To return they need an accepted request or a new invitation."
        ),
        _("Expel"),
    )


def handing_over(heir: Membership) -> Question:
    return Question(
        _("Hand %(clan)s over to %(player)s?") % {"clan": heir.clan, "player": heir},
        _("The present leader becomes an officer, and can no longer manage the clan in the admin."),
        _("Hand over"),
    )
