"""The one rule of undo and rollback: land goes back only if nothing else has happened to it since."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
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

    An edit and its undo cancel out wherever the undo reached, so edits can be undone one after another.
    """
    changed: dict[str, int] = defaultdict(int)
    skipped: dict[str, int] = defaultdict(int)
    cancelled: dict[tuple[str, int], int] = defaultdict(int)
    owners: dict[str, dict[str, int]] = defaultdict(dict)
    for command, (slot, mask), before, wanted in newest_first:
        if wanted:
            skipped[slot] |= mask & changed[slot]
            free = mask & ~changed[slot]
            owners[slot] = {side: held & ~free for side, held in owners[slot].items()}
            owners[slot][before] = owners[slot].get(before, 0) | free
        elif command in undoes:
            cancelled[slot, undoes[command]] |= mask & ~cancelled.get((slot, command), 0)
        else:
            changed[slot] |= mask & ~cancelled.get((slot, command), 0)
    return Rewinding(
        [(Patch(slot, mask), side) for slot in owners for side, mask in owners[slot].items() if mask],
        [Patch(slot, left) for slot, mask in skipped.items() if (left := mask & ~sum(owners[slot].values()))],
    )
