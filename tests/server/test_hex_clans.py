"""What a clan's land and trails do."""

from territory.models import Parcel, Trail
from territory.verify.comparing import verify
from tests.support.playing import PARK, Person, moved, square

OTHER_CITY = moved(PARK, 400_000)


def test_joining_merges_land_and_trail_in_every_world(ana, ben, hexes_world, practice_world):
    ana.does(practice_world, "found", PARK)
    ben.does(hexes_world, "found", PARK)
    ben.does(practice_world, "found", moved(PARK, 900))
    ben.does(practice_world, "walk", PARK)
    laid = ben.me(practice_world)["trail_cells"]
    clan = ana.forms_clan_with(ben)
    me = ana.me(practice_world)
    assert (me["side"], me["cells"], ana.me(hexes_world)["cells"]) == (f"clan:{clan.pk}", 38, 19)
    assert laid - 4 <= me["trail_cells"] < laid  # what lay over Ana's land is gone
    assert {row.side_id for row in [*Parcel.objects.all(), *Trail.objects.all()]} == {me["side"]}
    assert verify() == []


def test_a_clanmate_closes_the_loop_and_another_city_is_left_alone(ana, ben, practice_world):
    cy = Person("cy")
    ana.forms_clan_with(ben, cy)
    cy.does(practice_world, "found", OTHER_CITY)
    cy.does(practice_world, "walk", moved(OTHER_CITY, 500))
    far_trail = cy.me(practice_world)["trail_cells"]
    home, east, corner, north, _ = square(PARK, 600)
    ana.does(practice_world, "found", home)
    ana.does(practice_world, "walk", east, corner)
    ben.does(practice_world, "jump", corner)
    ben.does(practice_world, "walk", north, home)
    me = ana.me(practice_world)
    assert (me["cells"] > 200, me["trail_cells"]) == (True, far_trail)
    told = {one.player.username: one.events(practice_world)[-1]["message"] for one in (ana, ben)}
    assert told["ben"].startswith("You took ")
    assert told["ana"] == told["ben"].replace("You", "ben")[:-1] + " for your clan."
    assert ben.events(practice_world)[-2]["message"].startswith("ana founded a base")
    assert verify() == []


def test_a_member_abandons_only_their_own_branch(ana, ben, practice_world):
    ana.forms_clan_with(ben)
    ana.does(practice_world, "found", PARK)
    ana.does(practice_world, "walk", moved(PARK, 500))
    hers = ana.me(practice_world)["trail_cells"]
    ben.does(practice_world, "jump", PARK)
    ben.does(practice_world, "walk", moved(PARK, -500))
    ben.does(practice_world, "abandon")
    assert ana.me(practice_world)["trail_cells"] == hers
