"""Land over time as paths in a box of 100 by 100, which the page stretches to fit."""

from math import floor, log10

from django.utils.timezone import localdate

from territory.games.turns import Json


def _round_up(value: int) -> int:
    """A round figure above the value, whose half is round too."""
    power = 10 ** floor(log10(max(value, 10)))
    return int(
        next(
            tenths * power // 10
            for tenths in (12, 16, 20, 30, 40, 60, 80, 100)
            if tenths * power > 10 * value
        )
    )


def chart_of(history: list[Json]) -> Json | None:
    if not history:
        return None
    start, end = history[0]["time"], history[-1]["time"]
    peak = max(point["area_m2"] for point in history)
    top, span = _round_up(peak), max(1.0, (end - start).total_seconds())
    corners, level = [], 100.0
    for point in history:
        # Land stays level until the hour in which it changes.
        seconds, y = (point["time"] - start).total_seconds(), 100 - 100 * point["area_m2"] / top
        corners += [(100 * max(0, seconds - 3600) / span, level), (100 * seconds / span, y)]
        level = y
    line, reached = "M0 100", 0.0
    for x, y in corners:
        reached = max(reached, x)
        line += f"L{reached:.2f} {y:.2f}"
    return {
        "line": line,
        "ticks": [top, top // 2, 0],
        "peak": peak,
        "start": start,
        "days": list({localdate(point["time"]): point["area_m2"] for point in history}.items())[::-1],
    }
