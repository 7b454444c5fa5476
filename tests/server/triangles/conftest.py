import pytest

from territory.models import World


@pytest.fixture
def real(db):
    return World.objects.get(slug="triangles")


@pytest.fixture
def desk(db):
    return World.objects.get(slug="practice-triangles")
