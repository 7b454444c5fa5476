"""A side's land as GeoJSON (RFC 7946)."""

import shapely
from shapely.geometry import MultiPolygon, Polygon, mapping

from clans.models import Side
from territory.games import GAMES
from territory.games.turns import Json
from territory.models import World

GRID_DEGREES = 1e-7


def land_of(world: World, side: Side) -> Json:
    """A feature for each connected piece. A piece that crosses the antimeridian is two, as the RFC asks."""
    shapes = [shape for _side, shape in GAMES[world.game].shapes(world, side.key)]
    parts = shapely.get_parts(shapely.union_all(shapes, grid_size=GRID_DEGREES))
    land = shapely.orient_polygons(MultiPolygon([part for part in parts if isinstance(part, Polygon)]))
    properties = {"world": world.slug, "side": side.key, "name": side.name, "fill": side.colour}
    return {
        "type": "FeatureCollection",
        "features": [
            {"type": "Feature", "properties": properties, "geometry": mapping(piece)} for piece in land.geoms
        ],
    }
