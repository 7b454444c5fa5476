"""The `edit` command, in every game."""

from collections import defaultdict
from typing import Any

from django.utils.translation import gettext_lazy as _

from clans.sides import side_key
from territory.games.base import Table
from territory.games.turns import Json, Refused, Turn
from territory.models import PlayedCommand
from territory.rules.cover import roughly
from territory.rules.ownership import Patch

from .editors import EDITORS
from .editors.base import Editor, Work
from .facts import heirs_of, way_back
from .models import Edit
from .revising import revise

KIND = "edit"

REFUSALS = {
    "no_effect": _("That would change nothing."),
    "all_changed": _("All of it has changed since, so there is nothing to restore."),
    "cannot_hold": _("That side cannot hold land: it has joined a clan, or is gone."),
    "long_history": _("Too much has happened there since. For a rollback, choose fewer days."),
    "past_season": _("That was in an earlier season, whose land and trails do not come back."),
}


def play(table: Table, turn: Turn) -> None:
    editor, work, asked = EDITORS[turn.settings.game], Work(), turn.payload
    if asked["action"] in (Edit.Action.UNDO, Edit.Action.ROLL_BACK):
        _go_back(editor, table, turn, work)
    else:
        to: str = asked.get("to", "")
        if to and turn.recall("heirs", lambda: heirs_of([to]))[to] != to:
            raise Refused("cannot_hold")
        editor.draw(table, turn, work)
    asked["work"] = {
        "trails": work.trails,
        "zones": work.zones,
        "marks": work.marks,
        "skipped": [[patch.slot, f"{patch.mask:x}"] for patch in work.skipped],
        "skipped_marks": work.skipped_marks,
        "place": next(iter(work.places.values()), None),
    }
    # What is skipped today may come back later, so it is enough that the history changes.
    if not work.places and not work.marks and not asked.get("back", {}).get("revises"):
        raise Refused("all_changed" if work.skipped or work.skipped_marks else "no_effect")
    _tell(turn, work)


def _go_back(editor: Editor, table: Table, turn: Turn, work: Work) -> None:
    editor.hold_all(table)
    back = turn.recall("back", lambda: way_back(editor, turn))
    if "refused" in back:
        raise Refused(back["refused"])
    land = [(Patch(slot, int(mask, 16)), back["heirs"].get(side)) for slot, mask, side in back["land"]]
    work.skipped = skipped_in(back)
    editor.restore(table, land, back, work)


def skipped_in(notes: Json) -> list[Patch]:
    return [Patch(slot, int(mask, 16)) for slot, mask in notes["skipped"]]


def _tell(turn: Turn, work: Work) -> None:
    reason = turn.payload["reason"]
    if player := turn.payload.get("player"):
        turn.tell(side_key(player), "rolled_back", days=turn.payload["days"], reason=reason)
    for side, place in sorted(work.places.items()):
        area, trail = work.land[side], work.trails[side]
        if round(area):
            turn.tell(
                side, "edit_lost" if area < 0 else "edit_gained", place, area_m2=abs(area), reason=reason
            )
        elif trail:
            # The trail may have lain in the doorstep of one member of a clan.
            turn.tell(side, "edit_swept" if trail > 0 else "edit_relaid", roughly(place), reason=reason)


def outcome_of(turn: Turn) -> Json:
    """What a played edit did: for its preview, for the log, and for its undo."""
    work = turn.payload["work"]
    sides: Json = defaultdict(lambda: {"pieces": 0, "area_m2": 0.0, "trail": 0})
    for transfer in turn.transfers:
        for side, sign in ((transfer.before, -1), (transfer.after, 1)):
            if side:
                sides[side]["pieces"] += sign * transfer.pieces
                sides[side]["area_m2"] += sign * transfer.area_m2
    for side, removed in work["trails"].items():
        sides[side]["trail"] = -removed
    skipped = sum(patch.mask.bit_count() for patch in skipped_in(work))
    kept = {name: work[name] for name in ("zones", "marks", "skipped_marks", "place")}
    if back := turn.payload.get("back"):
        kept |= {"takes_back": back["takes_back"], "of_player": "player" in turn.payload}
    return {**kept, "sides": dict(sides), "skipped": skipped}


def log_outcomes(turns: list[Turn], **_: Any) -> None:
    for turn in turns:
        if turn.kind == KIND:
            Edit.objects.filter(command=turn.id).update(outcome=outcome_of(turn))
            if "back" in turn.payload:
                revise(turn, turn.payload["back"].pop("revision"))
            # Replay makes these notes afresh, and they may hold trails, which are to be kept in one place.
            asked = {name: value for name, value in turn.payload.items() if name != "work"}
            PlayedCommand.objects.filter(pk=turn.id).update(payload=asked)
