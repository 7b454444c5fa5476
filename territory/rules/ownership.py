"""Who should own land: its history played again, without the changes that were taken back.

The answer depends on which changes are void and not on when they became so. That is why undos and rollbacks
can come in any order.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple


class Patch(NamedTuple):
    """Some land, in terms that suit any game: a place in the history, and bits that stand for its pieces."""

    slot: str
    mask: int


class Owner(NamedTuple):
    """An empty side is neutral. `brought_by` is the player's own side, if they brought it to a clan."""

    side: str
    brought_by: str = ""


class Cause(Enum):
    """How land changed hands. The first two hold whoever had it; the rest only pass on what a side has."""

    TAKEN = auto()
    # A triangle vanished inside a larger one of its own side.
    SWALLOWED = auto()
    BROUGHT = auto()
    RETURNED = auto()
    RELEASED = auto()
    # A triangle was broken up, to part it from the land of a member who leaves.
    BROKEN = auto()
    # A piece of a broken triangle, or else a swallowed one that is needed again.
    REMADE = auto()


class Step(NamedTuple):
    """A line of the land's history. `whole` is the slot of the triangle that this one is a piece of."""

    id: int
    command: int
    cause: Cause
    patch: Patch
    before: str
    after: str
    void: bool = False
    whole: str = ""

    @property
    def decides(self) -> bool:
        """Whether the land's earlier history has no more say in who holds it."""
        return not self.void and self.cause in (Cause.TAKEN, Cause.SWALLOWED)


class Handover(NamedTuple):
    """So many pieces of a step, and between whom they really passed."""

    step: int
    pieces: int
    before: str
    after: str


@dataclass
class Ownership:
    owners: dict[str, dict[Owner, int]] = field(default_factory=dict)
    handovers: list[Handover] = field(default_factory=list)


def find_owners(oldest_first: Iterable[Step]) -> Ownership:
    ownership = Ownership()
    broken: dict[str, Owner] = {}
    for step in oldest_first:
        slot, mask = step.patch
        owners = ownership.owners.setdefault(slot, {})
        if unknown := mask & ~sum(owners.values()):
            _add(owners, Owner(step.before), unknown)
        if step.void:
            continue
        for owner, held in list(owners.items()):
            if not (moved := held & mask):
                continue
            if step.cause is Cause.BROKEN:
                broken[slot] = owner
            heir = broken.get(step.whole, Owner(step.after)) if step.whole else _next_owner(owner, step)
            owners[owner] &= ~moved
            if not owners[owner]:
                del owners[owner]
            _add(owners, heir, moved)
            if heir.side != owner.side:
                ownership.handovers.append(Handover(step.id, moved.bit_count(), owner.side, heir.side))
    return ownership


def _add(owners: dict[Owner, int], owner: Owner, mask: int) -> None:
    owners[owner] = owners.get(owner, 0) | mask


def _next_owner(owner: Owner, step: Step) -> Owner:
    match step.cause:
        case Cause.TAKEN | Cause.BROKEN:
            return Owner(step.after)
        case Cause.SWALLOWED:
            return Owner("", owner.brought_by or ("" if owner.side == step.before else owner.side))
        case Cause.BROUGHT if owner.side and step.before in owner:
            return Owner(step.after, step.before)
        case Cause.RETURNED if owner.side and owner.brought_by == step.after:
            return Owner(step.after)
        case Cause.RELEASED if owner.side == step.before:
            return Owner("")
        case Cause.REMADE if owner.brought_by:
            return Owner(step.after, owner.brought_by)
    return owner
