"""Hex land on the zoomed-out map."""

from functools import lru_cache
from typing import Any

import h3.api.basic_int as h3
import numpy as np
from numpy.typing import NDArray

from config.lib.sql import array, query
from territory.games.canvas import Canvas
from territory.rules import hexes

_CELLS = 7**4


@lru_cache(maxsize=256)
def _cells_under(lats: bytes, lngs: bytes, resolution: int) -> tuple[NDArray[np.int64], NDArray[Any]]:
    """The parcels under a tile, and each pixel's cell as its place among all of theirs.

    This is most of the work, and a town's tiles are painted again and again. One takes about 130 kB.
    """
    columns = np.frombuffer(lngs).tolist()
    samples = [
        h3.latlng_to_cell(lat, lng, resolution) for lat in np.frombuffer(lats).tolist() for lng in columns
    ]
    cells, cell_of_sample = np.unique(samples, return_inverse=True)
    parcels, parcel_of_cell = np.unique(list(map(hexes.parcel_of, cells.tolist())), return_inverse=True)
    places = parcel_of_cell * _CELLS + list(map(hexes.bit_of, cells.tolist()))
    return parcels, places.astype(np.min_scalar_type(places.max()))[cell_of_sample]


def paint(world_id: int, resolution: int, canvas: Canvas) -> None:
    parcels, places = _cells_under(canvas.lats.tobytes(), canvas.lngs.tobytes(), resolution)
    owners = np.zeros((len(parcels), _CELLS), np.uint32)
    for parcel, side, stored in query(
        """SELECT parcel, side_id, cells FROM territory_parcel
           WHERE world_id = %s AND parcel = ANY(%s::bigint[])""",
        [world_id, array(parcels.tolist())],
    ):
        held = np.unpackbits(np.frombuffer(stored, np.uint8), count=_CELLS, bitorder="little").view(bool)
        owners[np.searchsorted(parcels, parcel), held] = canvas.number(side)
    canvas.pixels[:] = owners.ravel()[places].reshape(canvas.pixels.shape)
