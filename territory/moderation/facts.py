"""What an edit must know beyond the map. It is looked up under the shards' locks, and logged for replay."""

from collections.abc import Iterable

from django.db.models import Max, Q

from clans.models import Clan
from clans.sides import clan_key, side_key
from players.models import Player
from territory.clock import moment
from territory.games.turns import Json, Turn
from territory.models import LandChange
from territory.seasons.models import Season
from territory.shards.queue import lock_senders

from .editors.base import Editor
from .models import Edit
from .rewinding import Step, rewind

MAX_HISTORY = 200_000


def _numbers(sides: Iterable[str], role: str) -> list[int]:
    return [int(side.partition(":")[2]) for side in sides if side.startswith(role)]


def heirs_of(sides: Iterable[str]) -> dict[str, str | None]:
    """Where each side's land belongs today: with itself, with the clan that it joined, or with nobody.

    The players stay locked until the edit is stored, so one who joins a clan just then takes its land along.
    """
    heirs: dict[str, str | None] = dict.fromkeys(sorted(set(filter(None, sides))))
    active = Player.objects.filter(pk__in=_numbers(heirs, "player:"), is_active=True)
    for sender in lock_senders(list(active.values_list("pk", flat=True))).values():
        heirs[side_key(sender.id)] = sender.side
    for clan_id in Clan.objects.filter(pk__in=_numbers(heirs, "clan:")).values_list("pk", flat=True):
        heirs[clan_key(clan_id)] = clan_key(clan_id)
    return heirs


def way_back(editor: Editor, turn: Turn) -> Json:
    """What an undo or a rollback restores and skips, or why it is `refused`."""
    asked = turn.payload
    outcome: Json = {}
    # A season's end leaves no mark on ground that was empty, yet nothing from before it may come back.
    ended = Season.objects.filter(world_id=turn.world_id).aggregate(last=Max("command", default=0))["last"]
    if "undoes" in asked:
        wanted = Q(command=asked["undoes"])
        outcome = Edit.objects.get(command=asked["undoes"]).outcome or {}
        if asked["undoes"] < ended and outcome.get("sides"):
            return {"refused": "past_season"}
    else:
        wanted = Q(player_id=asked["player"], at__gte=moment(turn.at - asked["days"] * 86_400))
        wanted &= Q(command__gt=ended)
    # Land that passed to its owner's clan has not changed hands in any sense that matters here.
    history = LandChange.objects.filter(world_id=turn.world_id).exclude(kind="join")
    areas = dict(history.filter(wanted).values_list("pk", "area")[: MAX_HISTORY + 1])
    since = history.filter(area__in=set(areas.values()), pk__gte=min(areas, default=0)).order_by("-pk")
    if since[MAX_HISTORY:].exists():
        return {"refused": "long_history"}
    undos = Edit.objects.filter(world_id=turn.world_id, undoes__isnull=False)
    restored, skipped = rewind(
        (Step(one.command, editor.patch(one), one.before, one.pk in areas) for one in since.iterator()),
        dict(undos.values_list("command", "undoes__command")),
    )
    marks = outcome.get("marks", {})
    sides = [*(side for _patch, side in restored), *outcome.get("sides", ()), *marks.get("sides", ())]
    return {
        "land": [[patch.slot, f"{patch.mask:x}", side] for patch, side in restored],
        "skipped": [[patch.slot, f"{patch.mask:x}"] for patch in skipped],
        "marks": marks,
        "heirs": heirs_of(sides),
    }
