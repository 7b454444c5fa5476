"""Playing the triangle game through the API."""

from tests.support.playing import moved


def draw(person, world, *places):
    """Sets P1, P2 and P3, as far as there are places."""
    for do, place in zip(("p1", "p2", "p3"), places, strict=False):
        person.does(world, do, place)


def claim(person, world, a, b, c):
    draw(person, world, a, b, c)
    person.does(world, "close", a)


def settle(person, world, home, metres=400):
    """Founds at `home` and claims the right triangle to its north-east."""
    person.does(world, "found", home)
    claim(person, world, home, moved(home, metres), moved(home, 0, metres))


def refused(person, world, do, place=None):
    response = person.move(world, do, place)
    assert response.status_code == 409, response.json()
    return response.json()["reason"]
