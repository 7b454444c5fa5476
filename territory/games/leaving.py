"""Leaving a clan, in any game: which land the player brought, and who is told what.

A `leave` that names a `clan` and says `why` gives that land back. One that names none moves no land.
"""

from django.utils.translation import gettext_lazy as _

from players.models import Player
from territory.rules.ownership import Patch, find_owners
from territory.rules.settings import next_founding
from territory.rules.sphere import LatLng

from .history import changes_to, this_season
from .lots import Lots
from .turns import Turn

NEWS = {
    "left_clan": _("You left %(rival)s. The %(area)s that you brought is yours again."),
    "left_clan_landless": _("You left %(rival)s. It held no land here that you had brought."),
    "expelled": _("You were expelled from %(rival)s. The %(area)s that you brought is yours again."),
    "expelled_landless": _("You were expelled from %(rival)s. It held no land here that you had brought."),
    "disbanded": _("%(rival)s was disbanded. The %(area)s that you brought is yours again."),
    "disbanded_landless": _("%(rival)s was disbanded. It held no land here that you had brought."),
    "member_left": _("%(rival)s is no longer in the clan, and has taken back the %(area)s they brought."),
}


def brought(lots: Lots, turn: Turn) -> list[Patch]:
    """The player's land that nobody has taken since they joined. The caller holds every shard.

    What they brought before closing their account stays with the clan, since they could only give it up.
    """
    if not Player.objects.filter(pk=turn.player_id or 0, is_active=True).exists():
        return []
    history = this_season(turn.world_id)
    lines = changes_to(lots, history, history.filter(after=turn.side))
    owners = find_owners(line.step for line in lines).owners
    masks = {
        slot: sum(mask for owner, mask in held.items() if turn.side in owner) for slot, held in owners.items()
    }
    return [Patch(slot, mask) for slot, mask in sorted(masks.items()) if mask]


def tell_of_leaving(turn: Turn, area_m2: float, place: LatLng | None) -> None:
    clan, why, area = turn.payload["clan"], turn.payload["why"], round(area_m2)
    found_after = next_founding(turn.settings, turn.player_state.get("founded_at"), landless=True)
    wait = {"found_after": found_after} if not area and found_after > turn.at else {}
    turn.tell(turn.side, why if area else f"{why}_landless", place, rival=clan, area_m2=area, **wait)
    if area and why != "disbanded":
        turn.tell(clan, "member_left", place, rival=turn.side, area_m2=area)
