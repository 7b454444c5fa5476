import pytest

from territory.models import World
from territory.verify.comparing import verify
from tests.support.moderating import Moderator


@pytest.fixture
def mod(db):
    """Whatever a moderator did in a test, every world must still equal the replay of its log."""
    yield Moderator()
    assert verify() == []


@pytest.fixture
def triangles(db):
    return World.objects.get(slug="practice-triangles")
