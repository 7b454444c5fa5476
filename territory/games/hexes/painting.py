"""Hex land on the zoomed-out map."""

import h3.api.basic_int as h3
import numpy as np

from territory.games.canvas import Canvas
from territory.rules import hexes
from territory.sql import array, query

_CELLS = 7**4


def paint(world_id: int, resolution: int, canvas: Canvas) -> None:
    lngs = canvas.lngs.tolist()
    samples = [h3.latlng_to_cell(lat, lng, resolution) for lat in canvas.lats.tolist() for lng in lngs]
    cells, cell_of_sample = np.unique(samples, return_inverse=True)
    parcels, parcel_of_cell = np.unique(list(map(hexes.parcel_of, cells.tolist())), return_inverse=True)
    owners = np.zeros((len(parcels), _CELLS), np.uint32)
    for parcel, side, stored in query(
        """SELECT parcel, side_id, cells FROM territory_parcel
           WHERE world_id = %s AND parcel = ANY(%s::bigint[])""",
        [world_id, array(parcels.tolist())],
    ):
        held = np.unpackbits(np.frombuffer(stored, np.uint8), count=_CELLS, bitorder="little").view(bool)
        owners[np.searchsorted(parcels, parcel), held] = canvas.number(side)
    owner_of_cell = owners[parcel_of_cell, list(map(hexes.bit_of, cells.tolist()))]
    canvas.pixels[:] = owner_of_cell[cell_of_sample].reshape(canvas.pixels.shape)
