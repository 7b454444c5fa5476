"""From legs to `steps` commands.

A command's player jumps to the first of its `cells` and steps through the rest. With `first` they come to
that cell from the nearest own one, if it is near enough.
"""

from collections.abc import Sequence

from territory.games.turns import Json, Order
from territory.rules import hexes
from territory.rules.walking import Leg

from .places import block_of

# A long recording becomes several commands, so that others on its shard get their turns in between.
MAX_STEPS = 2000


def orders_for(legs: Sequence[Leg], resolution: int) -> list[Order]:
    walks: list[Json] = []
    for leg in legs:
        last = walks[-1] if walks else {"cells": []}
        end = hexes.cell_at(*leg.end, resolution)
        if leg.start is None:
            if len(last["cells"]) == 1 and not last.get("first"):
                walks.pop()  # of two jumps in a row only the second counts
            walks.append({"cells": [end], "cuts": leg.cuts, **({"first": True} if leg.first else {})})
        elif hexes.cell_at(*leg.start, resolution) != end:
            cells = hexes.line(leg.start, leg.end, resolution)
            if (
                last["cells"][-1:] == cells[:1]
                and last["cuts"] == leg.cuts
                and len(last["cells"]) < MAX_STEPS
            ):
                last["cells"] += cells[1:]
            else:
                walks.append({"cells": cells, "cuts": leg.cuts})
    return [Order("steps", walk, block_of(hexes.parcel_of(walk["cells"][-1]))) for walk in walks]
