import pytest
from django.conf import settings

from territory.rankings import tasks
from tests.support.playing import PARK, moved
from trails.logbook import deleting
from trails.outings.models import Outing


def public_metres(client, world, person):
    """Every figure of this person's distance that a visitor gets."""
    root = f"/api/v1/worlds/{world.slug}"
    profile = client.get(f"{root}/players/{person.player.pk}").json()
    boards = (client.get(f"{root}/leaderboards?by=distance&scope={scope}") for scope in ("world", "week"))
    return {
        *(profile[name]["value"] for name in ("distance", "distance_this_week")),
        *(board.json()["best"] for board in boards),
    }


def test_a_distance_does_not_tell_when_its_outing_ended(hexes_world, client, ana):
    ana.goes_out(hexes_world, [PARK, moved(PARK, 2000)])
    outing = Outing.objects.get()
    assert outing.public_metres > 900
    assert public_metres(client, hexes_world, ana) == {0}

    assert settings.RECURRING_TASKS[tasks.publish_distances.name] == 3600
    tasks.publish_distances()
    [shown] = public_metres(client, hexes_world, ana)
    assert shown == pytest.approx(outing.public_metres, abs=1)


def test_a_deleted_outing_leaves_the_boards_at_once(hexes_world, client, ana):
    ana.goes_out(hexes_world, [PARK, moved(PARK, 2000)])
    tasks.publish_distances()
    assert public_metres(client, hexes_world, ana) != {0}
    deleting.delete(Outing.objects.get())
    assert public_metres(client, hexes_world, ana) == {0}
