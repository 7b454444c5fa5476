"""The one rule of undo and rollback: land goes back only if nothing else has happened to it since."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import reduce
from operator import or_
from typing import NamedTuple

from .editors.base import Patch


class Step(NamedTuple):
    """A line of the land's history. `wanted` marks those that are to be taken back."""

    command: int
    patch: Patch
    before: str
    wanted: bool


class Rewinding(NamedTuple):
    restored: list[tuple[Patch, str]]
    skipped: list[Patch]


def rewind(newest_first: Iterable[Step], undoes: Mapping[int, int]) -> Rewinding:
    """`undoes` maps the command of each undo to the one that it undid.

    A later edit and its undo cancel out wherever the undo reached, so edits can be undone one after another.
    """
    changed: dict[str, int] = defaultdict(int)
    skipped: dict[str, int] = defaultdict(int)
    # By slot and command: what later undos took back of it. Until that command is met, they are changes.
    awaited: dict[str, dict[int, int]] = defaultdict(dict)
    cancelled: dict[tuple[str, int], int] = {}
    owners: dict[str, dict[str, int]] = defaultdict(dict)
    for command, (slot, mask), before, wanted in newest_first:
        if wanted:
            free = mask & ~reduce(or_, awaited[slot].values(), changed[slot])
            skipped[slot] |= mask & ~free
            owners[slot] = {side: held & ~free for side, held in owners[slot].items()}
            owners[slot][before] = owners[slot].get(before, 0) | free
            continue
        if command in awaited[slot]:
            cancelled[slot, command] = awaited[slot].pop(command)
        standing = mask & ~cancelled.get((slot, command), 0)
        if command in undoes:
            awaited[slot][undoes[command]] = awaited[slot].get(undoes[command], 0) | standing
        else:
            changed[slot] |= standing
    return Rewinding(
        [(Patch(slot, mask), side) for slot in owners for side, mask in owners[slot].items() if mask],
        [Patch(slot, left) for slot, mask in skipped.items() if (left := mask & ~sum(owners[slot].values()))],
    )
