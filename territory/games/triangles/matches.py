"""The commands that begin and end a match."""

from territory.games.turns import Turn
from territory.rules.matches.field import base_reach_m, circle
from territory.rules.sphere import LatLng
from territory.rules.triangles import Shape, point_at
from territory.rules.triangles.plane import wrap

from .game import TRIANGLES
from .table import TriangleTable


@TRIANGLES.plays("bases")
def bases(table: TriangleTable, turn: Turn) -> None:
    """Takes up the bases `before` and lays those `after`. They need no guard: no triangle can be taken."""
    for _side, place in sorted(turn.payload["before"].items()):
        if claim := table.triangle(_corners(turn, place)):
            table.drop_triangle(claim)
    for side, place in sorted(turn.payload["after"].items()):
        table.add_triangle(side, _corners(turn, place))


def _corners(turn: Turn, place: LatLng) -> Shape:
    """The same steps from the middle for every base, so that rounding favours no team."""
    reach_m = base_reach_m(turn.settings.resolution, turn.settings.home_radius)
    model = turn.payload["middle"][0], 0.0
    (x, y), (east, north) = point_at(*model), point_at(*place)
    steps = (point_at(*corner) for corner in circle(model, reach_m, corners=3))
    return tuple((wrap(east + a - x), north + b - y) for a, b in steps)


@TRIANGLES.plays("whistle")
def whistle(table: TriangleTable, turn: Turn) -> None:
    """The drafts that are still open go, since they say where players stood."""
    for draft in table.drafts_of():
        table.set_draft(draft.cut_to(0))
