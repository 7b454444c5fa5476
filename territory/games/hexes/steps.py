"""From an outing's moves and its fence to the commands `steps`, `home` and `stake`.

The player of `steps` jumps to the first of its `cells` and steps through the rest. With `first` or `door`
they come to that cell from the nearest own one.
"""

from collections.abc import Sequence
from math import ceil

from territory.games.turns import Json, Order
from territory.rules import hexes
from territory.rules.hexes import Cell
from territory.rules.outings import Homing, Line, Move, Stride

from .places import block_of

# A long recording becomes several commands, so that others on its shard get their turns in between.
MAX_STEPS = 2000


def orders_for(moves: Sequence[Move], resolution: int) -> list[Order]:
    commands: list[Json] = []
    for move in moves:
        if isinstance(move, Homing):
            _add_homing(commands, move, resolution)
        else:
            _add_stride(commands, move, resolution)
    return [
        Order("steps", command, _block(command["cells"][-1]))
        if "cells" in command
        else Order("home", command, _block(command["cell"]))
        for command in commands
    ]


def stake_order(outing: int, fence: Sequence[Line], neutral: bool, resolution: int) -> Order:
    walked: dict[Cell, int] = {}
    bridge: dict[Cell, int] = {}
    for line in fence:
        cells = hexes.line(line.start, line.end, resolution)
        (walked if line.walked else bridge).update(dict.fromkeys(cells, ceil(line.time)))
    payload: Json = {
        "outing": outing,
        "walked": list(walked),
        "walked_at": list(walked.values()),
        "bridge": list(bridge),
        "bridge_at": list(bridge.values()),
    }
    return Order(
        "stake", payload | ({"neutral": True} if neutral else {}), _block(next(iter(walked | bridge)))
    )


def _block(cell: Cell) -> int:
    return block_of(hexes.parcel_of(cell))


def _add_stride(commands: list[Json], stride: Stride, resolution: int) -> None:
    end = hexes.cell_at(*stride.end, resolution)
    if stride.start and hexes.cell_at(*stride.start, resolution) == end:
        return
    last = commands[-1] if commands else {}
    steps = last.get("cells", [])
    shared = {"cuts": stride.cuts, "outing": stride.outing, "until": ceil(stride.time)}
    if stride.start is None:
        if len(steps) == 1 and "first" not in last and "door" not in last:
            commands.pop()  # of two jumps in a row only the second counts
        joining = {"door": list(stride.door)} if stride.door else {"first": True} if stride.first else {}
        commands.append({"cells": [end], **shared, **joining})
    else:
        cells = hexes.line(stride.start, stride.end, resolution)
        alike = (last.get("cuts"), last.get("outing")) == (stride.cuts, stride.outing)
        if alike and steps[-1:] == cells[:1] and len(steps) < MAX_STEPS:
            steps += cells[1:]
            last.update(shared)
        else:
            commands.append({"cells": cells, **shared})


def _add_homing(commands: list[Json], homing: Homing, resolution: int) -> None:
    same = {
        "cell": hexes.cell_at(*homing.entry, resolution),
        "door": list(homing.door),
        "cuts": homing.cuts,
        "outing": homing.outing,
    }
    command = same | {"until": ceil(homing.time)}
    if homing.stands is None:
        commands.append(command)
    elif stands := hexes.line(*homing.stands, resolution)[1:]:
        last = commands[-1] if commands else {}
        if 0 < len(last.get("stands", ())) < MAX_STEPS and same.items() <= last.items():
            last.update(command, stands=last["stands"] + stands)
        else:
            commands.append(command | {"stands": stands})
