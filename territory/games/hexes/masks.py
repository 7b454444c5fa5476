"""A mask as it is stored, and as the live map gets it."""

from collections.abc import Iterable, Mapping
from itertools import batched

import numpy as np

from territory.games.turns import Json
from territory.rules import hexes
from territory.rules.hexes import Cell, Guard, Mask, Plot

from .signs import Signs, stretches


def pack(mask: Mask) -> bytes:
    return mask.to_bytes((mask.bit_length() + 7) // 8, "little")


def unpack(stored: bytes | memoryview) -> Mask:
    return int.from_bytes(stored, "little")


def runs(mask: Mask) -> list[int]:
    """Bits to skip and bits to take, in turn."""
    edges = np.frombuffer(pack(mask ^ mask << 1), np.uint8)
    ends = np.unpackbits(edges, bitorder="little").nonzero()[0]
    ends[1:] -= ends[:-1].copy()
    return list(ends.tolist())


def land_item(side: str, mask: Mask) -> Json | None:
    return {"kind": "land", "side": side, "runs": runs(mask)} if mask else None


def trail_item(side: str, trail: Mapping[Cell, float], signs: Signs) -> Json | None:
    """The whole truth, which no socket is given as it is."""
    return {"kind": "trail", "side": side, "laid": stretches(side, trail, signs)} if trail else None


def shown_trail(side: str, cells: Iterable[Cell]) -> Json | None:
    """A trail has few cells, so its runs are found without a mask."""
    found: list[int] = []
    end = 0
    for bit in sorted(map(hexes.bit_of, cells)):
        if found and bit == end:
            found[-1] += 1
        else:
            found += bit - end, 1
        end = bit + 1
    return {"kind": "trail", "side": side, "runs": found} if found else None


def mask_of(some_runs: Iterable[int]) -> Mask:
    mask, bit = 0, 0
    for skip, take in batched(some_runs, 2, strict=True):
        mask |= (1 << take) - 1 << bit + skip
        bit += skip + take
    return mask


def guard_item(guard: Guard | None) -> Json | None:
    if guard is None:
        return None
    kind = "shield" if guard.side else "zone"
    return {"kind": kind, "side": guard.side, "runs": runs(guard.mask), "until": guard.until}


def items_of(parcel: Cell, plot: Plot, signs: Mapping[tuple[Cell, str], Signs]) -> dict[str, Json | None]:
    return {
        **{f"land:{side}": land_item(side, mask) for side, mask in plot.land.items()},
        **{
            f"trail:{side}": trail_item(side, trail, signs[parcel, side])
            for side, trail in plot.trails.items()
        },
        **{key: guard_item(guard) for key, guard in plot.guards.items()},
    }
