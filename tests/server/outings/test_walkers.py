"""A process remembers the walks that it wrote. Reading each from its row is the slow, obvious twin."""

from contextlib import suppress

import pytest
from django.db import transaction
from django.utils import timezone

from tests.support.playing import PARK, Person, square, track
from trails.intake import walkers
from trails.models import StoredFix, Walker


def stored_for(person):
    return list(StoredFix.objects.filter(player=person.player).order_by("id").values_list("time", "link"))


def test_a_remembered_walk_goes_on_as_one_that_is_read_anew(hexes_world, monkeypatch):
    fixes = track(square(PARK, 120), ending=timezone.now())
    fixes[9] |= {"lat": PARK[0] + 0.01}
    remembered, read, unpack, readings = Person("ann"), Person("bob"), walkers._unpack, []
    monkeypatch.setattr(walkers, "_unpack", lambda stored: readings.append(stored) or unpack(stored))
    for fix in fixes:
        remembered.send(hexes_world, [fix])
    assert readings == ["{}"]
    for fix in fixes:
        monkeypatch.setattr(walkers, "_memory", walkers._Memory())
        read.send(hexes_world, [fix])
    assert stored_for(remembered) == stored_for(read)
    assert len(stored_for(read)) == len(fixes)


@pytest.mark.parametrize("undone_by", ["a rollback", "another writer"])
def test_a_walk_that_was_undone_is_not_remembered(hexes_world, undone_by):
    ann, fixes = Person("ann"), track(square(PARK, 120))
    ann.send(hexes_world, fixes[:5])
    before = Walker.objects.get().state
    with suppress(InterruptedError), transaction.atomic():
        ann.send(hexes_world, fixes[5:])
        if undone_by == "a rollback":
            raise InterruptedError
    if undone_by == "another writer":
        Walker.objects.update(state=before)
    assert ann.send(hexes_world, fixes[5:]).json()["ignored"] == []
    assert ann.send(hexes_world, fixes[5:]).json()["ignored"][0]["reason"] == "duplicate"
