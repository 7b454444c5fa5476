"""A recording's points. They wait in a temporary file, so many recordings can be open at once."""

from collections.abc import Iterator, Sequence
from math import isnan, nan
from struct import Struct
from tempfile import SpooledTemporaryFile
from typing import NamedTuple, overload
from weakref import finalize

import numpy as np
from numpy.typing import NDArray

ROW = Struct("5d")
IN_MEMORY = 256 * 1024
BATCH = 4_096

# A row for each point, with these columns. An accuracy that is not known is NaN.
Table = NDArray[np.float64]
TIME, LAT, LNG, ACCURACY, SEGMENT = range(5)


class Point(NamedTuple):
    time: float
    lat: float
    lng: float
    accuracy: float | None
    segment: int


class Points(Sequence[Point]):
    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115 (closed with this object)
        self._count = 0
        finalize(self, self._file.close)

    def append(self, time: float, lat: float, lng: float, accuracy: float | None, segment: int) -> None:
        self._file.write(ROW.pack(time, lat, lng, nan if accuracy is None else accuracy, segment))
        self._count += 1

    def extend(self, table: Table) -> None:
        for start in range(0, len(table), BATCH):
            self._file.write(table[start : start + BATCH].tobytes())
        self._count += len(table)

    def table(self, start: int = 0, stop: int | None = None) -> Table:
        stop = self._count if stop is None else min(stop, self._count)
        self._file.seek(start * ROW.size)
        rows = np.frombuffer(self._file.read(max(stop - start, 0) * ROW.size))
        self._file.seek(0, 2)
        return rows.reshape(-1, 5)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Point]:
        for start in range(0, self._count, BATCH):
            yield from self[start : start + BATCH]

    @overload
    def __getitem__(self, index: int) -> Point: ...
    @overload
    def __getitem__(self, index: slice) -> list[Point]: ...
    def __getitem__(self, index: int | slice) -> Point | list[Point]:
        wanted = range(self._count)[index]
        if isinstance(wanted, int):
            return self[wanted : wanted + 1][0]
        if not wanted:
            return []
        ends = wanted[0], wanted[-1]
        return [
            Point(time, lat, lng, None if isnan(accuracy) else accuracy, int(segment))
            for time, lat, lng, accuracy, segment in self.table(min(ends), max(ends) + 1)[
                :: wanted.step
            ].tolist()
        ]
