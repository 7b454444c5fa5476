"""The stretches of time that have been played, so that nothing plays twice."""

from bisect import bisect_left, bisect_right

MAX_SPANS = 64
BRIDGEABLE_MS = 3 * 3_600_000


def _ms(seconds: float) -> int:
    return round(seconds * 1000)


class Spans:
    """Closed, disjoint intervals, kept as one sorted list of their ends in milliseconds."""

    __slots__ = ("ends", "most")

    def __init__(self, ends: list[int], most: int = MAX_SPANS) -> None:
        self.ends, self.most = ends, most

    def holds(self, time: float, give_ms: int = 0) -> bool:
        """Whether the time lies in a span, or within `give_ms` of one."""
        at = _ms(time)
        index = bisect_left(self.ends, at - give_ms)
        return index % 2 == 1 or (index < len(self.ends) and self.ends[index] <= at + give_ms)

    def meets(self, after: float, until: float) -> bool:
        """Whether a span holds any time later than the first and up to the second."""
        index = bisect_right(self.ends, _ms(after))
        return index % 2 == 1 or (index < len(self.ends) and self.ends[index] <= _ms(until))

    def add(self, start: float, end: float) -> None:
        first, last = _ms(start), _ms(end)
        if self.ends and self.ends[-2] <= first <= self.ends[-1] <= last:  # as with every fix of a live walk
            self.ends[-1] = last
            return
        low, high = bisect_left(self.ends, first), bisect_right(self.ends, last)
        self.ends[low:high] = ([] if low % 2 else [first]) + ([] if high % 2 else [last])
        if len(self.ends) > 2 * self.most:
            self._shrink(last)

    def remove(self, start: float, end: float) -> None:
        first, last = _ms(start), _ms(end)
        low, high = bisect_left(self.ends, first), bisect_right(self.ends, last)
        self.ends[low:high] = ([first - 1] if low % 2 else []) + ([last + 1] if high % 2 else [])

    def drop_before(self, time: float) -> None:
        if self.ends and self.ends[0] <= time * 1000 + 1:
            del self.ends[: bisect_left(self.ends, _ms(time)) // 2 * 2]

    def _shrink(self, keep: int) -> None:
        """Close the narrowest gap, unless a whole outing could lie in it: then forget the farthest span.

        A week has no room for so many wide gaps, so only worlds without an age limit ever forget.
        """
        ends = self.ends
        gap, index = min((ends[i + 1] - ends[i], i) for i in range(1, len(ends) - 1, 2))
        if gap > BRIDGEABLE_MS:
            index = 0 if keep - ends[0] > ends[-1] - keep else len(ends) - 2
        del ends[index : index + 2]
