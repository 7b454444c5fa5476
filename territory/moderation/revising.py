"""What an undo or a rollback changes besides the map: the history, and all that was worked out from it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.db.models import F, Q

from config.lib.clock import moment
from territory.games.history import Change
from territory.games.turns import Json, Turn
from territory.models import Event, LandChange
from territory.rules.ownership import Cause
from territory.shards.signals import history_revised, rolled_back

from .rewinding import Rewinding


def reach_of(rollback: Turn) -> float:
    """The time from which a rollback takes a player's gains back."""
    return float(rollback.at - rollback.payload["days"] * 86_400)


def revision_of(lines: Sequence[Change], rewinding: Rewinding) -> Json:
    """In square metres: what each side gained less or more in each hour, and what each join brought less."""
    by_id = {line.step.id: line for line in lines}
    growth: dict[tuple[str, float], float] = defaultdict(float)
    joins: dict[int, float] = defaultdict(float)
    old, new = Counter(rewinding.old), Counter(rewinding.new)
    for sign, handovers in ((-1, old - new), (1, new - old)):
        for handover in handovers.elements():
            line = by_id[handover.step]
            area_m2, hour = sign * handover.pieces * line.piece_m2, line.at.timestamp() // 3600 * 3600
            growth[handover.before, hour] -= area_m2
            growth[handover.after, hour] += area_m2
            if line.step.cause is Cause.BROUGHT:
                joins[handover.step] -= area_m2
    return {"growth": [[*key, area] for key, area in growth.items() if key[0]], "joins": list(joins.items())}


def revise(turn: Turn, revision: Json) -> None:
    """Called once the undo or rollback has been played and its own changes are stored."""
    history = LandChange.objects.filter(world_id=turn.world_id)
    history.filter(command__in=[turn.id, *revision["voided"]]).update(void=True)
    history.filter(command__in=revision["revived"]).update(void=False)
    for pk, area_m2 in revision["joins"]:
        history.filter(pk=pk).update(void_m2=F("void_m2") + area_m2)
    growth = [(side, moment(hour), area_m2) for side, hour, area_m2 in revision["growth"]]
    history_revised.send(Turn, world_id=turn.world_id, at=moment(turn.at), growth=growth)
    if "player" in turn.payload:
        gains = history.filter(command__in=turn.payload["back"]["takes_back"])
        sides = list(gains.values_list("after", flat=True).distinct())
        # News bears the very time of its command. That of cuts stays, since no trail is put back.
        news = Event.objects.filter(
            world_id=turn.world_id, at__in=gains.values("at"), data__has_key="area_m2"
        )
        news.filter(Q(side_id__in=sides) | Q(data__rival__in=sides)).delete()
        rolled_back.send(
            Turn, world_id=turn.world_id, player_id=turn.payload["player"], since=moment(reach_of(turn))
        )
