"""Which cells hang together."""

from collections.abc import Iterator

from .grid import Masks
from .parcels import flood, seams


def holdings(land: Masks) -> Iterator[Masks]:
    """The connected pieces of some land."""
    left = dict(land)
    for start in land:
        while left[start]:
            piece: Masks = {}
            front = [(start, left[start] & -left[start])]
            while front:
                parcel, seeds = front.pop()
                if wet := flood(parcel, seeds, left.get(parcel, 0)):
                    left[parcel] ^= wet
                    piece[parcel] = piece.get(parcel, 0) | wet
                    front += [(other, seam.across(wet)) for other, seam in seams(parcel).items()]
            yield piece
