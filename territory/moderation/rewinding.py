"""The one rule of undo and rollback: land goes to whoever would hold it, had those commands never been."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from territory.rules.ownership import Handover, Owner, Patch, Step, find_owners


class Rewinding(NamedTuple):
    restored: list[tuple[Patch, Owner]]
    skipped: list[Patch]
    # What changed hands without this undo or rollback, and with it.
    old: list[Handover]
    new: list[Handover]


def void_commands(reversals: Mapping[int, Collection[int]], besides: Collection[int] = ()) -> set[int]:
    """`reversals` has the commands that each undo or rollback takes back. One that is undone takes none."""
    void = set(besides)
    for command in sorted(reversals, reverse=True):
        if command not in void:
            void.update(reversals[command])
    return void


def rewind(oldest_first: Sequence[Step], named: Collection[int], void: Collection[int]) -> Rewinding:
    """`named` are the commands whose land is to be put right, and `void` all that count no more.

    Land that somebody has taken since is skipped. It goes back if that is taken back too.
    """
    steps = [step._replace(void=step.command in void) for step in oldest_first]
    asked: dict[str, int] = defaultdict(int)
    taken: dict[str, int] = defaultdict(int)
    for step in steps:
        slot, mask = step.patch
        if step.command in named:
            asked[slot] |= mask
            taken[slot] &= ~mask
        elif step.decides:
            taken[slot] |= mask & asked[slot]
    ownership = find_owners(steps)
    return Rewinding(
        [
            (Patch(slot, free), owner)
            for slot, owners in ownership.owners.items()
            for owner, mask in owners.items()
            if (free := mask & ~taken[slot])
        ],
        [Patch(slot, mask) for slot, mask in taken.items() if mask],
        find_owners(oldest_first).handovers,
        ownership.handovers,
    )
