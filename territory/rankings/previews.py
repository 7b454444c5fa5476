"""The picture with which a link unfolds in a chat. It has no words, so it serves every language."""

import io
from math import cos, radians

import numpy as np
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from PIL import Image, ImageColor, ImageDraw

from territory.games.turns import Json

from .portraits import portrait_of
from .reading import admit

SIZE = (1200, 630)
MARGIN = 70
PAPER = "#f7f4ed"


@require_safe
@cache_control(public=True, max_age=600)
def preview(request: HttpRequest, slug: str, kind: str, owner_id: int) -> HttpResponse:
    world = admit(request, slug)
    portrait = None if world.private else portrait_of(world, f"{kind}:{owner_id}")
    if portrait is None:
        raise Http404
    return HttpResponse(_png(portrait), content_type="image/png")


def _png(portrait: Json) -> bytes:
    polygons = [[np.array(ring) for ring in rings] for rings in portrait["land"]["coordinates"]]
    corners = np.concatenate([rings[0] for rings in polygons])
    low, high = corners.min(axis=0), corners.max(axis=0)
    middle = (low + high) / 2
    flat = np.array([cos(radians(middle[1])), -1])
    # Pillow does not smooth edges, so it is drawn at twice the size.
    size = np.array(SIZE) * 2
    scale = ((size - 4 * MARGIN) / abs((high - low) * flat)).min()
    image = Image.new("RGB", (SIZE[0] * 2, SIZE[1] * 2), PAPER)
    pen = ImageDraw.Draw(image)
    edge = tuple(channel * 2 // 3 for channel in ImageColor.getrgb(portrait["colour"]))
    # The widest first, or a hole would wipe out an island in it.
    for rings in sorted(polygons, key=lambda rings: -np.ptp(rings[0][:, 0])):
        for index, ring in enumerate(rings):
            points = ((ring - middle) * flat * scale + size / 2).ravel().tolist()
            pen.polygon(points, fill=PAPER if index else portrait["colour"])
            pen.line(points, fill=edge, width=6)
    image.reduce(2).save(png := io.BytesIO(), "PNG")
    return png.getvalue()
