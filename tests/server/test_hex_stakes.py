"""The commands of an outing, queued as intake would queue them."""

from itertools import count, groupby, pairwise

import pytest
from django.utils import timezone

from territory.games.hexes import places
from territory.games.hexes.doorsteps import cells_of
from territory.games.hexes.masks import unpack
from territory.games.hexes.outings import MAX_NOTES
from territory.games.turns import Order
from territory.models import Doorstep, Event, LandChange, Parcel, PlayedCommand, PlayerState, Trail
from territory.rules import hexes
from territory.seasons.models import LastVisit
from territory.shards.drain import tables_in_memory
from territory.shards.queue import enqueue
from territory.shards.signals import turns_played
from territory.verify.checkpoints import checkpoint_now
from territory.verify.comparing import verify
from tests.support.playing import PARK, Person, moved, play_queued, square
from trails.privacy.retention import FORGET

FOUR_SHARDS = (36.5625, 135.0)
_keys = count(1)


@pytest.fixture
def world(hexes_world):
    """Every test ends with a replay, after the doorsteps are gone."""
    yield hexes_world
    Doorstep.objects.all().delete()
    assert not PlayedCommand.objects.filter(result="failed").exists()
    assert verify() == []


def at(east=0, north=0):
    return moved(PARK, east, north)


def cell(place):
    return hexes.cell_at(*place, 11)


def along(*corners):
    return [one for one, _ in groupby(c for a, b in pairwise(corners) for c in hexes.line(a, b, 11))]


def play(world, who, kind, where, **payload):
    """Returns the command's outcome."""
    outcomes = []

    def note(turns, **_):
        outcomes.extend(turn.outcome for turn in turns)

    turns_played.connect(note)
    enqueue(
        world.pk, [Order(kind, payload, places.block_of(hexes.parcel_of(where)))], who.player.pk, who.side
    )
    play_queued()
    turns_played.disconnect(note)
    return outcomes[-1]


def steps(world, who, cells, **more):
    play(world, who, "steps", cells[-1], **{"cells": cells, "cuts": True, "outing": 1, "until": 100, **more})


def home(world, who, entry, door, **more):
    play(world, who, "home", entry, cell=entry, door=list(door), cuts=True, outing=1, until=200, **more)


def stake(world, who, walked, bridge=(), times=None, **more):
    walked = list(dict.fromkeys(walked))
    times = [(times or {}).get(one, 500) for one in walked]
    payload = {"walked": walked, "walked_at": times, "bridge": list(bridge), "bridge_at": [500] * len(bridge)}
    return play(world, who, "stake", walked[-1], **{"outing": 1, **payload, **more})


def doorstep(who, place):
    Doorstep.objects.create(
        player=who.player, key=next(_keys), lat=place[0], lng=place[1], used_at=timezone.now()
    )
    return {one for pair in cells_of([place], 11).items() for one in hexes.cells_in(*pair)}


def land(who):
    rows = Parcel.objects.filter(side_id=who.side)
    return {one for row in rows for one in hexes.cells_in(row.parcel, unpack(row.cells))}


def trail(who):
    return {one for row in Trail.objects.filter(side_id=who.side) for one, _ in row.cells}


def player_state(who):
    return PlayerState.objects.get(player=who.player).state


def told(who):
    return list(Event.objects.filter(side_id=who.side).order_by("pk").values_list("kind", flat=True))


def last_payload():
    return PlayedCommand.objects.latest("seq").payload


def settle(world, **settings):
    for name, value in settings.items():
        setattr(world, name, value)
    world.save()


@pytest.mark.parametrize("middle", [PARK, FOUR_SHARDS, (-16.8, 180.0)])
def test_a_loop_with_no_land_is_staked(world, ana, middle):
    outcome = stake(world, ana, along(*square(moved(middle, -1500, -1500), 3000)), outing=7)
    assert ana.me(world)["area_m2"] == pytest.approx(3050**2, rel=0.02)
    assert outcome["picked"] == outcome["gained"] == len(land(ana)) > outcome["pockets"] > 0
    assert (outcome["cut"], outcome["cut_until"]) == (False, None)
    assert set(LandChange.objects.values_list("kind", "outing")) == {("stake", 7)}
    assert Event.objects.get(side_id=ana.side, kind="captured").data["how"] == "stake"
    assert LastVisit.objects.filter(side_id=ana.side).count() == Parcel.objects.count()


def test_a_bridge_closes_a_loop_and_is_taken_only_if_it_walls(world, ana, ben):
    stake(world, ana, along(*square(PARK, 800)[:4]), along(at(0, 800), PARK))
    assert {cell(at(400, 400)), cell(at(0, 400))} <= land(ana)
    path = along(at(3000), at(4000))
    stake(world, ben, path, along(at(4000), at(4300)))
    assert land(ben) == set(path)


def test_a_stake_that_gains_nothing_is_no_news_and_says_why(world, ana, ben):
    loop = along(*square(PARK, 600))
    cells = stake(world, ana, loop)["gained"]
    assert stake(world, ana, loop)["own"] == stake(world, ben, loop)["rival"] == cells
    assert (told(ana), told(ben)) == (["captured"], [])


def test_where_stakes_take_any_cell_shields_hold_and_the_rival_is_told(world, ana, ben):
    settle(world, stake="any")
    ben.does(world, "found", at(400, 400))
    path = along(at(100, 100), at(700, 100))
    stake(world, ben, path)
    ana.does(world, "found", at(-2000))
    loop = along(*square(PARK, 800))
    assert stake(world, ana, loop, neutral=True)["rival"] == 19 + len(path)
    outcome = stake(world, ana, loop)
    assert (outcome["gained"], outcome["protected"], len(land(ben))) == (len(path), 19, 19)
    assert (told(ben)[-1], told(ana)[-1]) == ("land_lost", "shield_lifted")


def test_a_pocket_over_the_limit_is_left_open(world, ana):
    settle(world, max_pocket=50)
    loop = along(*square(PARK, 800))
    assert stake(world, ana, loop)["left_open"] > 200
    assert land(ana) == set(loop)
    stake(world, ana, loop)
    assert told(ana) == ["captured", "left_open", "left_open"]


def test_a_stake_leaves_the_players_doorstep_and_logs_no_other(world, ana, ben):
    hidden = doorstep(ana, PARK)
    doorstep(ana, at(0, 900))
    doorstep(ben, at(1000))
    path = along(PARK, at(1000))
    assert stake(world, ana, path)["hidden"] == len(hidden & set(path)) > 0
    assert land(ana) == set(path) - hidden
    assert last_payload()["doorsteps"] == [list(PARK)]


def test_doorsteps_that_a_command_brings_are_used_as_they_are(world, ana):
    doorstep(ana, PARK)
    path = along(PARK, at(1000))
    stake(world, ana, path, doorsteps=[list(at(1000))])
    assert (path[0] in land(ana), path[-1] in land(ana)) == (True, False)


@pytest.mark.parametrize("walks_on", [True, False])
def test_what_came_before_a_cut_is_not_staked(world, ana, ben, walks_on):
    ana.does(world, "found", PARK)
    before, after = along(PARK, at(800)), along(at(800), at(800, 800))
    steps(world, ana, before)
    steps(world, ben, along(at(400, -200), at(400, 200)))
    if walks_on:
        steps(world, ana, after, until=500)
    times = dict.fromkeys(before[:-1], 100)
    for _ in range(2):  # a late fix may have it staked again
        outcome = stake(world, ana, before + after, times=times)
        assert (outcome["cut"], outcome["cut_until"]) == (True, 100)
        assert land(ana) == set(after) | set(hexes.disk(cell(PARK), 2))
    assert not stake(world, ana, before, times=times, outing=2)["cut"]


def test_an_outing_that_is_cut_after_its_last_step_stakes_nothing_and_says_why(world, ana, ben):
    ana.does(world, "found", PARK)
    out = along(PARK, at(800))
    steps(world, ana, out)
    steps(world, ben, along(at(400, -200), at(400, 200)))
    outcome = stake(world, ana, out, times=dict.fromkeys(out, 100))
    assert (outcome["cut"], outcome["picked"]) == (True, 0)
    assert land(ana) == set(hexes.disk(cell(PARK), 2))


def test_a_cut_counts_although_a_clanmate_laid_the_trail_again(world, ana, ben):
    cai = Person("cai")
    ana.forms_clan_with(cai)
    ana.does(world, "found", PARK)
    out = along(PARK, at(800))
    steps(world, ana, out)
    steps(world, ben, along(at(400, -200), at(400, 200)))
    steps(world, cai, out)
    assert stake(world, ana, out)["cut"]


def test_a_file_played_during_an_outing_does_not_hide_its_cut(world, ana, ben):
    ana.does(world, "found", PARK)
    out = along(PARK, at(800))
    steps(world, ana, out)
    steps(world, ana, along(PARK, at(-800)), outing=2)
    steps(world, ben, along(at(400, -200), at(400, 200)))
    assert not stake(world, ana, along(PARK, at(-800)), outing=2)["cut"]
    assert stake(world, ana, out)["cut"]


@pytest.mark.parametrize("ending", ["closed", "abandoned", "joined a clan", "left open"])
def test_only_a_rival_cuts(world, ana, ending):
    ana.does(world, "found", PARK)
    out = along(PARK, at(800))
    steps(world, ana, out)
    if ending == "closed":
        steps(world, ana, along(at(800), at(800, 400), PARK))
    elif ending == "abandoned":
        ana.does(world, "abandon")
    elif ending == "joined a clan":
        ana.forms_clan_with()
    outcome = stake(world, ana, out)
    assert not outcome["cut"]
    assert outcome["trail"] == len(trail(ana))
    assert "outing" not in player_state(ana)


def test_a_players_state_keeps_few_notes_and_forgets_them_with_its_places(world, ana):
    ana.does(world, "found", PARK)
    for key in range(MAX_NOTES + 2):
        steps(world, ana, along(PARK, at(300)), outing=key)
    assert [note["key"] for note in player_state(ana)["outing"]] == list(range(2, MAX_NOTES + 2))
    play(world, ana, FORGET, cell(PARK))
    assert player_state(ana).keys() == {"founded_at"}


def test_steps_of_no_outing_play_as_they_always_did(world, ana):
    ana.does(world, "found", PARK)
    doorstep(ana, at(800))
    out = along(PARK, at(800))
    play(world, ana, "steps", out[-1], cells=out, cuts=True)
    assert {tuple(row.layers) for row in Trail.objects.all()} == {()}
    play(world, ana, "steps", out[0], cells=out[::-1], cuts=True)
    assert set(out) <= land(ana)
    assert last_payload().keys() == {"cells", "cuts"}
    assert player_state(ana).keys() == {"aim", "cell", "founded_at", "trail_end"}


def test_a_dead_end_in_the_doorstep_of_whoever_laid_it_stays_trail(world, ana, ben):
    ana.does(world, "found", PARK)
    out = along(PARK, at(3000))
    steps(world, ana, out)
    assert "doorsteps" not in last_payload()
    ana.forms_clan_with(ben)
    assert {tuple(row.layers) for row in Trail.objects.all()} == {(ana.player.pk,)}
    checkpoint_now(world)
    tables_in_memory.clear()
    hidden = doorstep(ana, at(3000))
    steps(world, ben, out[10::-1])
    assert trail(ben) == hidden & set(out) != set()
    assert set(out) - hidden <= land(ben)
    assert last_payload()["doorsteps"] == [list(at(3000))]


def test_a_trail_that_is_gone_forgets_who_laid_it(world, ana, ben):
    ana.forms_clan_with(ben)
    ana.does(world, "found", PARK)
    steps(world, ana, along(PARK, at(300)))
    ana.does(world, "abandon")
    steps(world, ben, along(PARK, at(300)))
    assert {tuple(row.layers) for row in Trail.objects.all()} == {(ben.player.pk,)}


def test_a_doorstep_that_a_later_capture_brings_in_spares_the_earlier_in_replay(world, ana, ben):
    """Ana laid only the second route, which comes from far off to a holding beside her doorstep."""
    ana.forms_clan_with(ben)
    ben.does(world, "found", PARK)
    parcel = hexes.parcel_of(cell(PARK))
    way = along(PARK, at(6000))
    border = next(i for i, one in enumerate(way) if i > 10 and hexes.parcel_of(one) != parcel)
    while hexes.parcel_of(way[border - 1]) == hexes.parcel_of(way[border]):
        border += 1
    stake(world, ben, [way[border - 1], way[border], way[border + 1]])
    spur = way[border + 1 : border + 6]
    steps(world, ana, spur)
    doorstep(ana, hexes.centre(way[border]))
    # Ben's first capture takes in Ana's spur only if it touches the holding that he comes home to.
    out = way[: border - 3]
    steps(world, ben, out + out[-2::-1] + way[1 : border + 3] + [way[border + 1]])
    assert [len(one) for one in last_payload()["doorsteps"]] == [3]
    assert set(out) <= land(ben)


def test_an_outing_from_a_doorstep_is_joined_to_land_in_it(world, ana, ben):
    ana.does(world, "found", at(-200))
    ben.does(world, "found", at(-600))
    out = along(at(300), at(800))
    for who in (ben, ana):
        steps(world, who, out, door=list(PARK), first=True)
    assert set(out) <= trail(ana)
    assert len(trail(ana)) > len(out) + 5
    assert (trail(ben), told(ben)) == (set(), ["founded"])


def test_an_outing_from_a_doorstep_is_joined_to_a_trail_that_touches_it(world, ana):
    ana.does(world, "found", at(-900))
    hidden = doorstep(ana, PARK)
    way = along(at(-900), PARK)
    up_to_it = way[: next(i for i, one in enumerate(way) if one in hidden)]
    out = along(at(300), at(800))
    steps(world, ana, up_to_it[:-2])
    steps(world, ana, out, door=list(PARK), outing=2)
    assert trail(ana).isdisjoint(out)
    steps(world, ana, up_to_it)
    steps(world, ana, out, door=list(PARK), outing=3)
    assert set(out) <= trail(ana)


@pytest.fixture
def entry(world, ana):
    """Ana has land in her doorstep, and has come round to its northern edge on a trail."""
    ana.does(world, "found", PARK)
    doorstep(ana, PARK)
    steps(world, ana, along(at(300), at(900), at(900, 900), at(0, 900), at(0, 300)), door=list(PARK))
    return cell(at(0, 300))


def test_home_waits_until_the_player_stands_on_own_land(world, ana, entry):
    home(world, ana, entry, PARK, stands=[cell(at(-250))])
    assert len(land(ana)) == 19
    home(world, ana, entry, PARK, stands=[cell(at(-250)), cell(PARK)])
    assert cell(at(500, 500)) in land(ana)
    assert player_state(ana)["cell"] == entry
    assert not stake(world, ana, [entry])["cut"]


def test_home_at_the_outings_end_closes_the_loop_once(world, ana, entry):
    home(world, ana, entry, PARK)
    held, news = land(ana), told(ana)
    assert cell(at(500, 500)) in held
    home(world, ana, entry, PARK)
    assert (land(ana), told(ana)) == (held, news)


def test_home_needs_a_trail_and_land_in_the_doorstep(world, ana, entry):
    before = trail(ana)
    home(world, ana, cell(at(-300)), PARK)
    home(world, ana, entry, at(0, 600))
    assert (len(land(ana)), trail(ana)) == (19, before)


def test_home_along_a_dead_end_is_not_walked_twice(world, ana, ben):
    ana.does(world, "found", PARK)
    doorstep(ana, PARK)
    out = along(PARK, at(250))
    steps(world, ana, out)
    home(world, ana, out[-1], PARK)
    assert (len(land(ana)), told(ana)) == (19, ["founded"])
    ben.does(world, "found", at(170, 600))
    steps(world, ben, along(at(170, 600), at(170, -200)), cuts=False)
    home(world, ana, out[-1], PARK)
    assert "trail_cut" not in told(ben)


def test_the_outlook_leaves_out_the_players_doorsteps(world, ana):
    ana.does(world, "found", PARK)
    out = along(PARK, at(1000))
    steps(world, ana, out)

    def gain():
        lat, lng = at(1000)
        return ana.api.get(f"/api/v1/worlds/{world.slug}/outlook", {"lat": lat, "lng": lng}).json()[
            "gain_cells"
        ]

    before = gain()
    doorstep(ana, at(1000))
    assert 0 < gain() <= before - 5
