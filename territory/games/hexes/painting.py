"""Hex land on the zoomed-out map."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from config.lib.sql import array, query
from territory.games.canvas import Canvas

from .sampling import CELLS, cells_under


@lru_cache(maxsize=2048)
def _under(lats: bytes, lngs: bytes, resolution: int) -> tuple[list[int], NDArray[Any]]:
    """A town's tiles are painted again and again. One takes about 35 kB here."""
    parcels, places = cells_under(np.frombuffer(lats), np.frombuffer(lngs), resolution)
    return parcels, places.astype(np.min_scalar_type(places.max()))


def paint(world_id: int, resolution: int, canvases: Sequence[Canvas]) -> None:
    samples = [_under(canvas.lats.tobytes(), canvas.lngs.tobytes(), resolution) for canvas in canvases]
    sides: dict[str, int] = {}
    owners: dict[int, NDArray[np.uint32]] = defaultdict(lambda: np.zeros(CELLS, np.uint32))
    for parcel, side, stored in query(
        """SELECT parcel, side_id, cells FROM territory_parcel
           WHERE world_id = %s AND parcel = ANY(%s::bigint[])""",
        [world_id, array({parcel for parcels, _ in samples for parcel in parcels})],
    ):
        held = np.unpackbits(np.frombuffer(stored, np.uint8), count=CELLS, bitorder="little").view(bool)
        owners[parcel][held] = sides.setdefault(side, len(sides) + 1)
    for canvas, (parcels, places) in zip(canvases, samples, strict=True):
        canvas.sides = sides
        canvas.pixels = np.concatenate([owners[parcel] for parcel in parcels]).take(places)
