"""A side's land as one shape, for Home, profiles and pictures. It shows nothing that the map does not."""

from itertools import islice

import shapely
from django.core.cache import cache
from shapely.affinity import translate
from shapely.geometry import MultiPolygon, Polygon, mapping

from territory.games import GAMES
from territory.games.turns import Json
from territory.live.changes import describe_sides
from territory.models import Standing, World
from territory.worlds.land_export import GRID_DEGREES

from .feed import link_to

# Parcels or triangles. A side with more is drawn in part, so that a page costs about the same for all.
MAX_LOTS = 500
# A holiday's run would shrink the home district to a dot.
NEAR_DEGREES = 0.15
MAX_CORNERS = 5000
KEPT_S = 3600


def portrait_of(world: World, side: str) -> Json | None:
    """`land` is the largest piece and those near it, as GeoJSON. `area_m2` is of all."""
    standing = Standing.objects.filter(world=world, side=side, pieces__gt=0).first()
    if standing is None:
        return None
    key = f"portrait:{world.pk}:{side}:{standing.pieces}:{standing.area_m2}"
    drawn = cache.get_or_set(key, lambda: _drawn(world, side), KEPT_S)
    if not drawn:
        return None
    return {
        **describe_sides({side})[side],
        "side": side,
        "area_m2": standing.area_m2,
        "land": drawn["land"],
        "url": link_to(world, *drawn["middle"]),
    }


def _drawn(world: World, side: str) -> Json:
    shapes = [shape for _side, shape in islice(GAMES[world.game].shapes(world, side), MAX_LOTS)]
    parts = shapely.get_parts(shapely.union_all(shapes, grid_size=GRID_DEGREES))
    pieces = [part for part in parts if isinstance(part, Polygon) and part.area]
    if not pieces:
        return {}
    largest = max(pieces, key=lambda piece: piece.area)
    middle = largest.representative_point()
    # Land across the antimeridian is brought to the largest piece's copy of the globe.
    moved = (translate(piece, 360 * round((middle.x - piece.bounds[0]) / 360)) for piece in pieces)
    land = MultiPolygon(
        [piece for piece in moved if piece.envelope.distance(largest.envelope) < NEAR_DEGREES]
    )
    west, south, east, north = land.bounds
    crowded = shapely.get_num_coordinates(land) > MAX_CORNERS
    shown = land.simplify(max(east - west, north - south) / 500) if crowded else land
    polygons = [mapping(piece)["coordinates"] for piece in shapely.get_parts(shown)]
    return {"land": {"type": "MultiPolygon", "coordinates": polygons}, "middle": (middle.y, middle.x)}
