import pytest

from territory.models import World
from tests.support import triangles
from tests.support.playing import Person, square


@pytest.fixture(params=["practice", "practice-triangles"])
def world(request, db):
    return World.objects.get(slug=request.param)


@pytest.fixture
def settle(world):
    """Takes land to the north-east of a place, so many metres each way."""

    def take(person, home, metres):
        if world.game == "triangles":
            return triangles.settle(person, world, home, metres)
        person.does(world, "found", home)
        person.does(world, "walk", *square(home, metres))

    return take


@pytest.fixture
def cy(db):
    return Person("cy")
