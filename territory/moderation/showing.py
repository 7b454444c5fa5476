"""Previews and outcomes, as the editor and the log show them."""

from collections import defaultdict

import shapely
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from config.lib.times import moment
from config.lib.units import spell_area
from territory.games.turns import Json
from territory.live.changes import describe_sides
from territory.models import QueuedCommand, World
from territory.rules.ownership import Patch

from .commands import outcome_of, skipped_in
from .editors import EDITORS
from .editors.base import Editor
from .edits import Trial
from .models import Edit

# With more pieces than this, a preview shows where they lie and not each one's edge.
MAX_EXACT_PIECES = 100_000


def _signed(amount: float, spelt: str) -> str:
    return ("+" if amount > 0 else "\N{MINUS SIGN}") + spelt if round(amount) else ""


def _count(amount: int) -> str:
    return _signed(amount, number_format(abs(amount), force_grouping=True))


def summary_of(world: World, outcome: Json) -> Json:
    """A table of sides, the heaviest loser first, and sentences for the rest."""
    editor, sides = EDITORS[world.game], describe_sides(set(outcome["sides"]))
    rows = [
        {
            **sides[key],
            "key": key,
            "land": _signed(change["area_m2"], spell_area(abs(change["area_m2"]))),
            "pieces": _count(change["pieces"]),
            "trail": _count(change["trail"]),
        }
        for key, change in sorted(outcome["sides"].items(), key=lambda pair: pair[1]["area_m2"])
        if key in sides
    ]
    notes = []
    if outcome["zones"]:
        notes.append(
            _("The zone is protected.") if outcome["zones"] > 0 else _("The zone is protected no more.")
        )
    if outcome["skipped"]:
        words = _("Skipped, as changed since: %(count)d (%(pieces)s).")
        notes.append(words % {"count": outcome["skipped"], "pieces": editor.pieces})
    if outcome["skipped"] and "takes_back" in outcome:
        notes.append(_("What is skipped goes back too if the later changes are undone or rolled back."))
    if outcome.get("of_player"):
        notes.append(
            _("The player's distance in those days and the news of their gains go, beyond any undo.")
        )
    if outcome["skipped_marks"]:
        words = _("Skipped, as changed since: %(count)d (%(trails)s or zones).")
        notes.append(words % {"count": outcome["skipped_marks"], "trails": editor.trails})
    return {"rows": rows, "notes": notes, "pieces": editor.pieces, "trails": editor.trails}


def preview_of(world: World, trial: Trial) -> Json:
    turn, editor = trial.turn, EDITORS[world.game]
    answer: Json = {"refusal": trial.refusal and trial.refusal.message, "summary": None, "layers": []}
    if "work" not in turn.payload:
        return answer
    # A piece that is dropped and then added counts as what it ends up being.
    transfers = sorted(turn.transfers, key=lambda one: bool(one.after))
    ends = {editor.game.lots.patch(one.area, one.shape): one.after for one in transfers}
    groups: dict[str, list[Patch]] = defaultdict(list, skipped=skipped_in(turn.payload["work"]))
    for patch, side in ends.items():
        groups[side or "neutral"].append(patch)
    rough = sum(patch.mask.bit_count() for group in groups.values() for patch in group) > MAX_EXACT_PIECES
    sides = describe_sides(set(groups))
    layers = [
        {
            "kind": "given" if key in sides else key,
            "colour": sides.get(key, {}).get("colour"),
            "polygons": _polygons(editor, patches, rough),
        }
        for key, patches in groups.items()
        if patches
    ]
    outcome = outcome_of(turn)
    return {**answer, "summary": summary_of(world, outcome), "layers": layers, "place": outcome["place"]}


def _polygons(editor: Editor, patches: list[Patch], rough: bool) -> list[list[list[list[float]]]]:
    """Each is its rings of latitude and longitude, as Leaflet takes them."""
    return [
        [shapely.get_coordinates(ring)[:, ::-1].round(6).tolist() for ring in shapely.get_rings(polygon)]
        for polygon in shapely.get_parts([editor.shape(patch, rough) for patch in patches])
    ]


def _queued(edit: Edit) -> bool:
    return edit.outcome is None and QueuedCommand.objects.filter(pk=edit.command).exists()


def state_of(edit: Edit) -> str:
    if edit.outcome is None:
        return _("Queued") if _queued(edit) else _("Not played")
    return _("Undone") if any(_stands(undo) for undo in edit.undone_by.all()) else _("Played")


def _stands(edit: Edit) -> bool:
    return edit.outcome is not None and not any(map(_stands, edit.undone_by.all()))


def title_of(edit: Edit) -> str:
    if edit.undoes_id:
        return _("Undo of edit %(number)d") % {"number": edit.undoes_id}
    if edit.player:
        return _("Rollback of %(name)s") % {"name": edit.player}
    return edit.get_action_display()


def entry_of(edit: Edit) -> Json:
    return {
        "id": edit.pk,
        "url": reverse("admin:moderation_edit_change", args=[edit.pk]),
        "title": title_of(edit),
        "reason": edit.reason,
        "by": str(edit.moderator or ""),
        "at": moment(edit.at),
        "state": state_of(edit),
        "queued": _queued(edit),
        "stands": _stands(edit),
        "outline": edit.outline,
    }
