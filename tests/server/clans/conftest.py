import pytest

from clans import signals
from tests.support.people import Cast


@pytest.fixture
def cast(db):
    return Cast.assemble()


@pytest.fixture
def told(cast):
    """What the land is told, in order, from the time that the cast is assembled."""
    names = {signals.joined: "joined", signals.left: "left", signals.disbanded: "disbanded"}
    heard = []

    def note(signal, clan_id, player_id=None, **_):
        heard.append((names[signal], player_id, clan_id))

    for signal in names:
        signal.connect(note)
    yield heard
    for signal in names:
        signal.disconnect(note)
