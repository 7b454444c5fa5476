"""What a world refuses before the rules are asked."""

from dataclasses import dataclass
from math import atan2, cos, degrees, radians

from .board import Draft, Player
from .outcomes import Refusal
from .plane import DEGREE, Point, Shape, edges, metres, turn, unwrap

MAX_LATITUDE = 85
MAX_EDGE_M = 1_000_000


@dataclass(frozen=True, slots=True)
class Limits:
    """The defaults are the guard of every world, which no setting can loosen; a real world sets more."""

    max_edge_m: float = MAX_EDGE_M
    min_angle_deg: float = 0
    max_speed_kmh: float | None = None
    speed_window_s: float = 30  # A shorter hop counts as this long, or GPS jitter would be speeding.

    def check_point(self, point: Point) -> Refusal | None:
        if abs(point[1]) > MAX_LATITUDE * DEGREE:
            return Refusal("too_polar", (point,), measured=abs(point[1]) / DEGREE, allowed=MAX_LATITUDE)
        return None

    def check_shape(self, shape: Shape) -> Refusal | None:
        allowed = min(self.max_edge_m, MAX_EDGE_M)
        longest = max((metres(*edge) for edge in edges(shape)), default=0)
        if longest > allowed:
            return Refusal("too_long", shape, measured=longest, allowed=allowed)
        if len(shape) == 3 and (angle := smallest_angle(shape)) < self.min_angle_deg:
            return Refusal("too_narrow", shape, measured=angle, allowed=self.min_angle_deg)
        return None

    def check_speed(self, draft: Draft[Player], point: Point, time: float) -> Refusal | None:
        """Judge the way from the draft's last point."""
        if self.max_speed_kmh is None or not draft.points:
            return None
        seconds = max(time - draft.times[-1], self.speed_window_s, 1)
        speed = metres(draft.points[-1], point) / seconds * 3.6
        if speed > self.max_speed_kmh:
            return Refusal("too_fast", (draft.points[-1], point), measured=speed, allowed=self.max_speed_kmh)
        return None


def smallest_angle(triangle: Shape) -> float:
    """In degrees on the ground, where a degree of longitude shrinks with the latitude of the corner."""
    a, b, c = unwrap(triangle)
    return min(_angle(a, b, c), _angle(b, c, a), _angle(c, a, b))


def _angle(corner: Point, a: Point, b: Point) -> float:
    x, y = corner
    shrink = cos(radians(y / DEGREE))
    dot = (a[0] - x) * (b[0] - x) * shrink**2 + (a[1] - y) * (b[1] - y)
    return degrees(atan2(abs(turn(corner, a, b)) * shrink, dot))
