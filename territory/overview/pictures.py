"""Squares of RGBA pixels, each pixel one little-endian number; 0 is neutral ground."""

import io
import zlib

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


def pack(picture: Picture) -> bytes:
    return zlib.compress(picture.tobytes(), 1)


def unpack(stored: bytes | memoryview) -> Picture:
    return np.frombuffer(zlib.decompress(stored), np.uint32).reshape(SIZE, SIZE).copy()


def coloured(canvas: Canvas) -> Picture:
    palette = np.zeros(len(canvas.sides) + 1, np.uint32)
    for key, side in describe_sides(set(canvas.sides)).items():
        palette[canvas.sides[key]] = int.from_bytes(bytes.fromhex(side["colour"][1:] + "ff"), "little")
    return palette[canvas.pixels]


def halved(picture: Picture) -> Picture:
    """Each four pixels become their commonest colour. Any land beats none, so a lone base never vanishes."""
    four = np.stack([picture[row::2, column::2] for row in (0, 1) for column in (0, 1)])
    votes = (four[:, None] == four[None]).sum(axis=1, dtype=np.uint8) * (four != 0)
    return np.take_along_axis(four, votes.argmax(axis=0)[None], axis=0)[0]


def as_png(picture: Picture) -> bytes:
    image = Image.frombytes("RGBA", picture.shape, picture.tobytes())
    colours, indexes = np.unique(picture, return_inverse=True)
    if len(colours) <= 256:
        image = Image.frombytes("P", picture.shape, indexes.astype(np.uint8).tobytes())
        image.putpalette(colours.tobytes(), "RGBA")
    else:
        image = image.quantize(128)
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue() if file.tell() <= MAX_PNG_BYTES else as_png(halved(picture))
