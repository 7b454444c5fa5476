"""A mask as it is stored, and as the live map gets it."""

from collections.abc import Mapping

import numpy as np

from territory.games.turns import Json
from territory.rules import hexes
from territory.rules.hexes import Cell, Guard, Mask, Plot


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


def trail_item(side: str, trail: Mapping[Cell, float]) -> Json | None:
    mask = sum(1 << hexes.bit_of(cell) for cell in trail)
    return {"kind": "trail", "side": side, "runs": runs(mask)} if mask else None


def guard_item(guard: Guard | None) -> Json | None:
    if guard is None:
        return None
    kind = "shield" if guard.side else "zone"
    return {"kind": kind, "side": guard.side, "runs": runs(guard.mask), "until": guard.until}


def items_of(plot: Plot) -> dict[str, Json | None]:
    return {
        **{f"land:{side}": land_item(side, mask) for side, mask in plot.land.items()},
        **{f"trail:{side}": trail_item(side, trail) for side, trail in plot.trails.items()},
        **{key: guard_item(guard) for key, guard in plot.guards.items()},
    }
