"""Reading the land's history as the steps that `rules.ownership` plays again."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet

from territory.models import LandChange, World
from territory.rules.ownership import Cause, Patch, Step

from .lots import Lots

# The kinds of command that pass land on, and gain none.
PASSING = ("join", "leave", "release")


class Change(NamedTuple):
    step: Step
    at: datetime
    piece_m2: float


def last_ending(world_id: int) -> int:
    """The command that ended the last season, or 0."""
    return World.objects.filter(pk=world_id).values_list("season_begun_by", flat=True).first() or 0


def this_season(world_id: int) -> QuerySet[LandChange]:
    """A season's end leaves no mark on ground that was empty, yet nothing from before it may come back."""
    return LandChange.objects.filter(world_id=world_id, command__gte=last_ending(world_id))


def changes_to(lots: Lots, history: QuerySet[LandChange], chosen: QuerySet[LandChange]) -> list[Change]:
    """All that happened to the land of the chosen changes, before and since, oldest first."""
    masks: dict[str, int] = defaultdict(int)
    areas, wholes = set(), {}
    for area, shape in chosen.values_list("area", "shape").iterator():
        slot, mask = lots.patch(area, shape)
        masks[slot] |= mask
        areas.add(area)
    for pk, area, (slot, mask), whole in _pieces(lots, history):
        wholes[pk] = whole
        if whole in masks:
            masks[slot] |= mask
            areas.add(area)

    changes = []
    for one in history.filter(area__in=areas).order_by("pk").iterator():
        slot, mask = lots.patch(one.area, one.shape)
        if mask := mask & masks.get(slot, 0):
            patch, whole = Patch(slot, mask), wholes.get(one.pk, "")
            step = Step(one.pk, one.command, _cause(one), patch, one.before, one.after, one.void, whole)
            changes.append(Change(step, one.at, one.area_m2 / one.pieces))
    return changes


def _pieces(lots: Lots, history: QuerySet[LandChange]) -> Iterator[tuple[int, str, Patch, str]]:
    """When a member leaves, the line of each broken triangle is followed by those of its pieces."""
    command, whole = 0, ""
    for one in history.filter(Q(before="") | Q(after=""), kind="leave").order_by("pk").iterator():
        patch = lots.patch(one.area, one.shape)
        if not one.after:
            command, whole = one.command, patch.slot
        elif one.command == command:
            yield one.pk, one.area, patch, whole


def _cause(change: LandChange) -> Cause:
    match change.kind:
        case "join":
            return Cause.BROUGHT
        case "leave":
            return Cause.REMADE if not change.before else Cause.RETURNED if change.after else Cause.BROKEN
        case "release":
            return Cause.RELEASED
        case "close" if not change.after:
            return Cause.SWALLOWED
    return Cause.TAKEN
