"""What each player of the fault run does. It follows from the seed alone, whatever the server answers."""

import math
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from territory.rules import blocks, hexes
from tests.support.playing import moved

# Under the default plan four shards meet at each of these, and every shard at two of them.
CORNERS = [(32 * blocks.DEGREES, column * blocks.DEGREES) for column in (0, 4, 8, 12)]
RESOLUTION = 11
# The worlds join fixes only this close in time, so every stroke begins with a jump and is one command.
JOIN_SECONDS = 60
STROKE_M = 120
HEX_REACH_M = 800
TRIANGLE_REACH_M = 4000


class Move(NamedTuple):
    do: str
    place: tuple[float, float]


class Strokes(NamedTuple):
    """One message of fixes: pairs of a start and an end."""

    fixes: list[dict]

    def commands(self):
        cells = [hexes.cell_at(fix["lat"], fix["lng"], RESOLUTION) for fix in self.fixes]
        return [("steps", ends) for ends in zip(cells[::2], cells[1::2], strict=True)]


def walker(random, corner):
    """Runs loops from home across the borders, and now and then founds anew or gives up a trail."""
    time = datetime.now(UTC) - timedelta(days=300)

    def anywhere():
        return complex(*(random.uniform(-HEX_REACH_M, HEX_REACH_M) for _ in "xy"))

    def place(spot):
        return moved(corner, spot.real, spot.imag)

    while True:
        home = here = anywhere()
        yield Move("found", place(home))
        for _ in range(random.randint(2, 6)):
            fixes = []
            for goal in (anywhere(), anywhere(), anywhere(), home):
                while (way := abs(goal - here)) > STROKE_M * 0.7:
                    there = goal if way < 2 * STROKE_M else here + (goal - here) / way * STROKE_M
                    for spot, seconds in ((here + 1, 2 * JOIN_SECONDS), (there, JOIN_SECONDS - 1)):
                        time += timedelta(seconds=seconds)
                        lat, lng = place(spot)
                        fixes.append({"lat": lat, "lng": lng, "time": time.isoformat(), "accuracy": 5})
                    here = there
            # A loop comes in two messages, so that rivals can cut it in between.
            half = random.randint(0, len(fixes) // 2) * 2
            yield from (Strokes(some) for some in (fixes[:half], fixes[half:]) if some)
            yield Move("abandon" if random.random() < 0.05 else "aim", place(anywhere()))


def drawer(random, corner):
    """Founds beside a border, first near the corner and later further out, and draws across it."""
    reach = 300
    while True:
        along, across = random.uniform(-reach, reach), random.uniform(-120, 120)
        home = moved(corner, *random.choice([(along, across), (across, along)]))
        reach = min(TRIANGLE_REACH_M, reach + 100)
        yield Move("found", home)
        for _ in range(2):
            yield Move("p1", home)
            heading = random.uniform(0, math.tau)
            for do, turn in (("p2", heading), ("p3", heading + random.uniform(0.3, 1.2))):
                metres = random.uniform(60, 250)
                yield Move(do, moved(home, metres * math.cos(turn), metres * math.sin(turn)))
            yield Move("close" if random.random() < 0.7 else "cancel_p1", home)
        yield Move("cancel_p1", home)


# By game: the script, and how far from their corner its players look.
SCRIPTS = {"hexes": (walker, HEX_REACH_M + 100), "triangles": (drawer, TRIANGLE_REACH_M + 400)}
