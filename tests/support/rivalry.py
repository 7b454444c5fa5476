"""One player getting in another's way, in either game."""

from datetime import timedelta

from django.utils import timezone

from tests.support import triangles
from tests.support.playing import moved


def cut(world, victim, rival, home):
    """The victim, who has a base at `home`, sets out east, and the rival crosses from the south."""
    out, south, north = moved(home, 450), moved(home, 300, -300), moved(home, 300, 90)
    rival.does(world, "found", south)
    if world.game == "hexes":
        victim.run(world, [home, out], ending=timezone.now() - timedelta(seconds=1))
        rival.run(world, [south, north])
    else:
        triangles.draw(victim, world, home, out)
        triangles.draw(rival, world, south, north)
