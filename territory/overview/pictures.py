"""Squares of RGBA pixels, each pixel one little-endian number; 0 is neutral ground."""

import io
import zlib
from collections.abc import Iterator, Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from territory.games.canvas import Canvas
from territory.live.changes import describe_sides

from .mercator import SIZE

Picture = NDArray[np.uint32]

# A tile that is larger than this is mere speckle, and is sent at half the detail. The 54 tiles that can
# show on a full HD screen then stay under 300 kB however the land is broken up.
MAX_PNG_BYTES = 5000


def blank() -> Picture:
    return np.zeros((SIZE, SIZE), np.uint32)


def pack(picture: Picture) -> dict[str, bytes]:
    """A tile's columns. The colours are left empty where the PNG has them all, as it mostly does."""
    png, is_exact = _encoded(picture)
    return {"png": png, "colours": b"" if is_exact else zlib.compress(picture.tobytes(), 1)}


def unpack(colours: bytes, png: bytes) -> Picture:
    pixels = zlib.decompress(colours) if colours else Image.open(io.BytesIO(png)).convert("RGBA").tobytes()
    return np.frombuffer(pixels, np.uint32).reshape(SIZE, SIZE)


def coloured(canvases: Sequence[Canvas]) -> Iterator[Picture]:
    sides = describe_sides(set().union(*(canvas.sides for canvas in canvases)))
    colours = {
        key: int.from_bytes(bytes.fromhex(one["colour"][1:] + "ff"), "little") for key, one in sides.items()
    }
    for canvas in canvases:
        # A canvas numbers its sides from 1, in order.
        yield np.array([0, *map(colours.get, canvas.sides, repeat(0))], np.uint32).take(canvas.pixels)


def halved(picture: Picture) -> Picture:
    """Each four pixels become their commonest colour. Any land beats none, so a lone base never vanishes."""
    four = np.stack([picture[row::2, column::2] for row in (0, 1) for column in (0, 1)])
    votes = (four[:, None] == four[None]).sum(axis=1, dtype=np.uint8) * (four != 0)
    return np.take_along_axis(four, votes.argmax(axis=0)[None], axis=0)[0]


def as_png(picture: Picture) -> bytes:
    return _encoded(picture)[0]


def _encoded(picture: Picture) -> tuple[bytes, bool]:
    """The PNG, and whether it lost nothing."""
    # Land is mostly long runs of one colour, and sorting only those is far quicker than sorting all pixels.
    pixels = picture.ravel()
    starts = np.concatenate([[0], np.flatnonzero(pixels[1:] != pixels[:-1]) + 1])
    colours, of_run = np.unique(pixels[starts], return_inverse=True)
    if len(colours) <= 256:
        indexes = of_run.astype(np.uint8).repeat(np.diff(starts, append=pixels.size))
        image = Image.frombytes("P", picture.shape, indexes.tobytes())
        image.putpalette(colours.tobytes(), "RGBA")
    else:
        image = Image.frombytes("RGBA", picture.shape, picture.tobytes()).quantize(128)
    image.save(file := io.BytesIO(), "PNG")
    if file.tell() > MAX_PNG_BYTES:
        return as_png(halved(picture)), False
    return file.getvalue(), len(colours) <= 256
