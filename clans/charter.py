"""Creating, editing and disbanding a clan."""

from collections import Counter
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from config.lib.refusals import Refusal
from players.models import Player

from . import roles, roster
from .colours import COLOURS
from .models import Clan, Role

FIELDS = ("name", "tag", "colour", "admission", "description")


@transaction.atomic
def create(founder: Player, *, shares_position: bool = False, **fields: Any) -> Clan:
    """The founder leads it, and their land becomes its first."""
    clan = Clan(colour=spare_colour())
    _store(clan, fields)
    roster.add(clan, founder, shares_position, role=Role.LEADER)
    return clan


def spare_colour() -> str:
    """The colour of the palette that the fewest clans have."""
    worn = Counter(Clan.objects.values_list("colour", flat=True))
    return min(COLOURS, key=lambda colour: worn[colour])


def edit(actor: Player, clan_id: int, **fields: Any) -> Clan:
    with roster.locked(clan_id) as clan:
        roles.require(Role.LEADER, clan, actor, override="clans.change_clan")
        _store(clan, fields)
    return clan


def disband(actor: Player, clan_id: int) -> None:
    with roster.locked(clan_id) as clan:
        roles.require(Role.LEADER, clan, actor, override="clans.delete_clan")
        roster.dissolve(clan)


def _store(clan: Clan, fields: dict[str, Any]) -> None:
    for name in fields.keys() & FIELDS:
        setattr(clan, name, fields[name])
    try:
        clan.full_clean()
        with transaction.atomic():
            clan.save()
    except ValidationError as error:
        field, faults = next(iter(error.message_dict.items()))
        if field == NON_FIELD_ERRORS:
            raise Refusal("taken", faults[0]) from None
        raise Refusal("invalid", f"{field}: {faults[0]}", status=400) from None
    except IntegrityError:  # another clan took it between the check and the write
        raise Refusal("taken", _("That name or tag is taken.")) from None
