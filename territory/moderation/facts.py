"""What an edit must know beyond the map. It is looked up under the shards' locks, and logged for replay."""

from collections.abc import Iterable

from django.db.models import Min

from clans.models import Clan
from clans.sides import CLAN, PLAYER, clan_key, numbers_of, side_key
from config.lib.clock import moment
from players.models import Player
from territory.games.history import PASSING, changes_to, last_ending, this_season
from territory.games.turns import Json, Turn
from territory.shards.queue import lock_senders

from .editors.base import Editor
from .models import Edit
from .revising import reach_of, revision_of
from .rewinding import rewind, void_commands

MAX_HISTORY = 200_000


def heirs_of(sides: Iterable[str]) -> dict[str, str | None]:
    """Where each side's land belongs today: with itself, with the clan that it joined, or with nobody.

    The players stay locked until the edit is stored, so one who joins a clan just then takes its land along.
    """
    heirs: dict[str, str | None] = dict.fromkeys(sorted(set(filter(None, sides))))
    active = Player.objects.filter(pk__in=numbers_of(heirs, PLAYER), is_active=True)
    for sender in lock_senders(list(active.values_list("pk", flat=True))).values():
        heirs[side_key(sender.id)] = side_key(sender.id, sender.ties.clan_id)
    for clan_id in Clan.objects.filter(pk__in=numbers_of(heirs, CLAN)).values_list("pk", flat=True):
        heirs[clan_key(clan_id)] = clan_key(clan_id)
    return heirs


def way_back(editor: Editor, turn: Turn) -> Json:
    """What an undo or a rollback restores and skips, or why it is `refused`."""
    asked, history = turn.payload, this_season(turn.world_id)
    earlier = Edit.objects.filter(world_id=turn.world_id, outcome__has_key="takes_back")
    reversals = dict(earlier.values_list("command", "outcome__takes_back"))
    was_void = void_commands(reversals)
    outcome: Json = {}
    laid: Json = {}
    if target := asked.get("undoes"):
        outcome = Edit.objects.get(command=target).outcome or {}
        if target < last_ending(turn.world_id) and (outcome.get("sides") or target in reversals):
            return {"refused": "past_season"}
        takes_back = [target]
        revises = target not in was_void and (target in reversals or history.filter(command=target).exists())
    else:
        gains = history.filter(player_id=asked["player"], at__gte=moment(reach_of(turn)))
        takes_back = sorted(gains.exclude(kind__in=PASSING).values_list("command", flat=True).distinct())
        laid = editor.laid_by(turn.world_id, asked["player"], reach_of(turn))
        revises = True  # their distance goes, even if they gained no land

    void = void_commands(reversals, takes_back)
    named = ((void ^ was_void) | set(takes_back)) - reversals.keys()
    changes = history.filter(command__in=named)
    first = changes.aggregate(pk=Min("pk", default=0))["pk"]
    if history.filter(area__in=changes.values("area"), pk__gte=first)[MAX_HISTORY:].exists():
        return {"refused": "long_history"}
    waiting = editor.blocked_by(changes, history.filter(command__in=(void & was_void) - reversals.keys()))
    lines = changes_to(editor.game.lots, history, history.filter(command__in=named | waiting))
    rewinding = rewind([line.step for line in lines], named, void | reversals.keys())

    marks, revision = outcome.get("marks", {}), revision_of(lines, rewinding)
    owning = [side for _patch, owner in rewinding.restored for side in owner]
    charted = [side for side, _hour, _area in revision["growth"]]
    heirs = heirs_of([*owning, *charted, *outcome.get("sides", ()), *marks.get("sides", ())])
    return {
        "land": [
            [slot, f"{mask:x}", brought_by if side and heirs.get(brought_by) else side]
            for (slot, mask), (side, brought_by) in rewinding.restored
        ],
        "skipped": [[slot, f"{mask:x}"] for slot, mask in rewinding.skipped],
        "marks": marks,
        "laid": laid,
        "heirs": heirs,
        "takes_back": takes_back,
        "revises": revises,
        "revision": {
            "voided": sorted(named & void),
            "revived": sorted(named - void),
            "joins": revision["joins"],
            "growth": [shift for shift in revision["growth"] if heirs[shift[0]]],
        },
    }
