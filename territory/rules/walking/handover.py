"""Two sources of one player: when one carries the other's walk on, and when it only repeats it."""

from territory.rules.walking import pace
from territory.rules.walking.fixes import Fix, Limits
from territory.rules.walking.stream import Stream

# Two sources this close are in one pocket. While both are sending, they may disagree by twice as much.
TOGETHER_M = 30.0
SENDING_S = 10.0
# Nobody carries on with another device faster than this, in metres a second.
HANDOVER_SPEED = 6.0
ABSENT_S = 60.0


def repeats(other: Stream, own: Stream | None, fix: Fix) -> bool:
    """Whether the other source is at this place now, and is the one of the two whose fixes count."""
    if other.doubts or other.stopped or not other.line.number or fix.time - other.time > SENDING_S:
        return False
    if _apart_m(other, fix) > 2 * TOGETHER_M:
        return False
    if own is None or own.stopped or not own.line.number:
        return True
    return (_moves(other, fix), own.line.number) > (_moves(own, fix), other.line.number)


def hands_over(other: Stream, own: Stream | None, fix: Fix, goes_on: bool) -> bool:
    """Whether the fix continues another source's walk, as after a change of device.

    `goes_on` says that the other source is known to have later fixes.
    """
    if own and own.time >= other.time:
        return False
    if own and own.line.number and _goes_its_own_way(own, other, fix):
        return False
    metres = _apart_m(other, fix)
    if metres <= TOGETHER_M:
        return True
    if goes_on or metres > TOGETHER_M + HANDOVER_SPEED * (fix.time - other.time):
        return False
    if own is None or own.echo:
        return True
    # A source that comes back follows the one that stood in for it, not the chord across its absence.
    if not own.line.number and not own.opening:
        return metres < _apart_m(own, fix)
    return fix.time - own.time > ABSENT_S and 3 * metres < _apart_m(own, fix)


def heir(other: Stream, own: Stream | None, fix: Fix, limits: Limits) -> Stream:
    """The stream with which the fix's source carries the other's walk on."""
    far, rest = _apart_m(other, fix) > TOGETHER_M, other.line.rest
    stream = other.hand_to(fix.source)
    if own and own.line.number and fix.time - own.time <= limits.join_s and not own.stopped:
        stream.line.number = min(own.line.number, stream.line.number or own.line.number)
    # A phone that lies at home says nothing of how the player came to be elsewhere.
    stream.stopped |= far and not stream.doubts and rest is not None and rest.is_long(other.time)
    return stream


def _goes_its_own_way(own: Stream, other: Stream, fix: Fix) -> bool:
    """Whether it has been sending all along, or one of the two passes the other, which lies still."""
    if own.stopped:
        return False
    mine, theirs = own.line.rest, other.line.rest
    return (
        fix.time - own.time <= SENDING_S
        or (_moves(own, fix) and theirs is not None and theirs.is_long(other.time))
        or (_moves(other, fix) and mine is not None and mine.is_long(own.time) and mine.holds(fix))
    )


def _moves(stream: Stream, fix: Fix) -> bool:
    return stream.line.rest is not None and stream.line.rest.is_moving(fix.time)


def _apart_m(stream: Stream, fix: Fix) -> float:
    way = stream.way
    return min(pace.apart_m(way[0], fix), pace.apart_m(way[-1], fix))
