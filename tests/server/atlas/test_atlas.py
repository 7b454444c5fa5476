"""A player's private world."""

import json
import time
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db.models import F
from django.test import Client

from territory.models import Doorstep, Parcel, Standing, World
from territory.moderation.models import Report
from territory.verify.comparing import verify
from tests.server.tracks.conftest import upload
from tests.support.exports import archive, ending_at, run_of
from tests.support.people import person
from tests.support.playing import PARK, Person, play_queued, square
from tests.support.samples import gpx
from tests.support.strolls import at
from trails.atlas.models import OldRoute
from trails.atlas.worlds import delete_closed
from trails.fairplay.models import Watch
from trails.fairplay.patrol import patrol
from trails.models import StoredFix
from trails.outings.kept import kept_routes, unpacked
from trails.outings.models import KeptRoute
from trails.privacy.erasure import close_account, finish_erasures
from trails.privacy.export import download
from trails.privacy.retention import forget_old
from trails.privacy.zones import add_zone
from trails.sources.recordings.models import Part

from .conftest import ATLAS, atlas_of, do_chores, growth, imports


def browser_of(player):
    (client := Client()).force_login(player)
    return client


def rows_in(world_id):
    return {
        model._meta.label
        for model in apps.get_models()
        for field in model._meta.local_fields
        if field.related_model is World and model._base_manager.filter(**{field.attname: world_id}).exists()
    }


def test_the_first_outing_in_a_place_is_the_oldest_whenever_it_came(ana):
    imports(ana, archive({"a.gpx": gpx(run_of(2020, side=600)), "b.gpx": gpx(run_of(2021, east=5000))}))
    imports(ana, archive({"c.gpx": gpx(run_of(2012)), "d.gpx": gpx(run_of(2022))}))
    figures, atlas = growth(ana), atlas_of(ana)
    years = {year["year"]: year["gained_m2"] for year in figures["years"]}
    assert years[2012] == pytest.approx(years[2021], rel=0.15)
    assert years[2012] > 300**2
    assert years[2022] == 0
    assert sum(years.values()) == pytest.approx(figures["area_m2"], abs=3)
    assert figures["area_m2"] == pytest.approx(ana.me(atlas)["area_m2"], abs=1)
    assert figures["largest_m2"] == pytest.approx(years[2012] + years[2020], abs=2)
    firsts = [ana.outing(atlas, step["outing"]) for step in figures["steps"]]
    assert [first["started_at"][:4] for first in firsts] == ["2012", "2020", "2021"]
    assert all(first["route"] for first in firsts)
    page = browser_of(ana.player).get(f"/outings/{firsts[1]['id']}/").text
    assert 'id="gained"' in page
    assert "data-shares" not in page  # No doorstep has shaped this land.


def test_nobody_else_can_find_it(ana, ben):
    imports(ana, gpx(run_of(2012)))
    atlas, root = atlas_of(ana), person("root", is_superuser=True)
    ana.goes_out(atlas, square(PARK, 200))
    atlas.members.add(ben.player)
    body = {"kind": "place", "world": atlas.slug, "lat": 1, "lng": 2, "note": "Look"}
    assert ana.api.post("/api/v1/reports", body).status_code == 201
    assert Report.objects.get().world is None
    patrol(10)
    assert not Watch.objects.exists()
    for other in ben, Person("", root):
        for route in "", "/me", "/land.geojson", "/outings":
            assert other.api.get(f"/api/v1/worlds/{atlas.slug}{route}").status_code == 404
    lists = "/", "/api/v1/worlds", "/admin/", "/admin/territory/world/", "/admin/moderation/report/"
    for path in *lists, "/admin/privacy/worldinvitation/add/":
        page = browser_of(root).get(path)
        assert page.status_code == 200, path
        assert atlas.slug not in page.text
        assert f">{atlas.name}</option>" not in page.text
        assert f"world__id__exact={atlas.pk}" not in page.text
    assert atlas.slug not in ana.api.get("/api/v1/worlds").text


def test_it_touches_no_shared_world_and_no_clan(ana, ben):
    imports(ana, gpx(run_of(2012)))
    own = ana.side
    ana.forms_clan_with(ben)
    imports(ana, gpx(ending_at(run_of(2013, east=1000), time.time() - 60)))
    assert list(Standing.objects.values_list("world", "side")) == [(atlas_of(ana).pk, own)]
    assert not Doorstep.objects.exists()
    assert verify() == []


def test_outings_join_by_themselves_with_no_doorstep(ana, hexes_world, practice_world):
    before = ana.goes_out(hexes_world, square(PARK, 80))
    assert before["gained_m2"] == 0
    assert browser_of(ana.player).get("/atlas").status_code == 200
    assert ana.api.get(f"{ATLAS}/growth").json()["reason"] == "no_atlas"
    atlas = atlas_of(ana)
    assert ana.me(atlas)["pending"] == 1
    later = ending_at(run_of(2012), time.time() - 7200)
    upload(ana, hexes_world, gpx(later))
    upload(ana, practice_world, gpx(run_of(2013, east=3000)))
    do_chores()
    assert [outing["gained_m2"] > 80**2 for outing in ana.outings(atlas)] == [True, True]
    assert imports(ana, gpx(later))["reason"] == "duplicate"

    StoredFix.objects.all().delete()
    assert all(ana.outing(atlas, outing["id"])["route"] for outing in ana.outings(atlas))
    ana.api.delete(f"/api/v1/worlds/hexes/outings/{before['id']}")
    assert len(ana.outings(atlas)) == KeptRoute.objects.count() == 1


def test_an_outing_walked_in_the_atlas_keeps_its_route(ana):
    atlas = atlas_of(ana)
    outing = ana.goes_out(atlas, square(PARK, 200))
    do_chores()
    assert ana.api.get(f"/api/v1/worlds/{atlas.slug}/walks.gpx").text.count("<trk>") == 1
    StoredFix.objects.all().delete()
    assert ana.outing(atlas, outing["id"])["route"]
    assert [step["outing"] for step in growth(ana)["steps"]] == [outing["id"]]


def test_what_is_too_old_for_a_shared_world_is_offered_to_it(ana, hexes_world):
    refused = upload(ana, hexes_world, gpx(run_of(2012)))
    do_chores()
    assert "Start my atlas with it" in browser_of(ana.player).get(refused["page"]).text
    assert not World.objects.filter(is_atlas=True).exists()
    assert not Part.objects.exists()
    atlas = atlas_of(ana)
    assert ana.me(atlas)["pending"] == 1
    dozen = {f"{day}.gpx": gpx(run_of(2013, east=1000, day=day, every=20)) for day in range(1, 13)}
    for again in gpx(run_of(2012)), archive(dozen):
        assert upload(ana, hexes_world, again)["reason"] == "too_old"
    do_chores()
    years = [(year["year"], year["outings"], year["gained_m2"] > 300**2) for year in growth(ana)["years"]]
    assert years == [(2012, 1, True), (2013, 12, True)]
    assert (ana.me(atlas)["pending"], ana.me(hexes_world)["area_m2"]) == (0, 0)


def test_what_waits_for_an_atlas_obeys_quiet_zones_and_goes_with_its_upload_or_in_30_days(ana, hexes_world):
    first, second = at(0, 0, 0), at(600, 600, 0)
    zones = [add_zone(ana.player, first.lat, first.lng, radius_m=200)]
    uploads = [upload(ana, hexes_world, gpx(run_of(year, side=600))) for year in (2012, 2013)]
    zones.append(add_zone(ana.player, second.lat, second.lng, radius_m=200))
    assert ana.api.delete(uploads[0]["url"]).status_code == 204
    route = unpacked(OldRoute.objects.get().points)
    assert len(route) > 20
    assert not any(zone.circle.holds(point.place) for zone in zones for point in route)
    with ZipFile(BytesIO(download(ana.player).content)) as own_data:
        (given,) = json.loads(own_data.read("old-routes.json"))
    assert [tuple(point[:2]) for point in given] == [point.place for point in route]
    for days, left in (29, 1), (2, 0):
        OldRoute.objects.update(stored_at=F("stored_at") - timedelta(days=days))
        forget_old()
        assert OldRoute.objects.count() == left


def test_a_quiet_zone_holds_for_routes_that_come_before_it_and_after(ana):
    imports(ana, gpx(run_of(2012, side=600)))
    corner = at(0, 0, 0)
    zone = add_zone(ana.player, corner.lat, corner.lng, radius_m=200)
    imports(ana, gpx(run_of(2013, side=600)))
    routes = [route for _key, route in kept_routes(atlas_of(ana).pk, ana.player.pk)]
    assert [len(route) > 20 for route in routes] == [True, True]
    assert not any(zone.circle.holds(point.place) for route in routes for point in route)


def test_its_export_makes_the_same_atlas_again(ana, ben):
    imports(
        ana, archive({f"{year}.gpx": gpx(run_of(year, east=year % 10 * 99)) for year in range(2010, 2017)})
    )
    slug = atlas_of(ana).slug
    walks = ana.api.get(f"/api/v1/worlds/{slug}/walks.gpx").content
    download = ZipFile(BytesIO(browser_of(ana.player).get("/account/data").content))
    assert download.read(f"{slug}/walks.gpx") == walks
    assert f"{slug}/land.geojson" in download.namelist()
    imports(ben, walks)
    assert growth(ben)["years"] == growth(ana)["years"]


@pytest.mark.parametrize("with_the_account", [False, True])
def test_deleting_leaves_nothing_of_it(ana, ben, with_the_account):
    for one in ana, ben:
        imports(one, gpx(run_of(2012)))
    atlas = atlas_of(ana)
    assert {"territory.Parcel", "atlas.Ground", "outings.Outing"} <= rows_in(atlas.pk)
    if with_the_account:
        close_account(ana.player)
    else:
        assert ana.api.delete(ATLAS).status_code == 204
        assert ana.api.get(f"/api/v1/worlds/{atlas.slug}/me").status_code == 404
    assert KeptRoute.objects.count() == 1
    play_queued()
    finish_erasures() if with_the_account else delete_closed()
    assert rows_in(atlas.pk) == set()
    assert list(World.objects.filter(is_atlas=True)) == [atlas_of(ben)]
    assert Parcel.objects.exists()
    assert verify() == []
