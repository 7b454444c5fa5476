"""A school's private game, from the invitation to a pupil deleting her account."""

import json
from zipfile import ZipFile

import psycopg
from playwright.sync_api import expect

from territory.rules.sphere import distance_m
from tests.e2e.phones import PASSWORD, Phone, call, fill_in_sign_up
from tests.support.stack import wait_for

YARD = (46.948, 7.4474)
SCHOOL = f"""
from django.contrib.gis.geos import Polygon
from territory.models import World
from territory.worlds.models import WorldInvitation
lat, lng = {YARD}
bounds = Polygon.from_bbox((lng - 0.002, lat - 0.003, lng + 0.012, lat + 0.003))
world = World.objects.create(slug="school", name="School Cup", private=True, bounds=bounds)
print(WorldInvitation.objects.create(world=world).path)
"""
# The clock sends it only every quarter of an hour.
CHORE = "from trails.privacy.tasks import finish_erasures; finish_erasures.delay()"
LEFT = """
SELECT number FROM trails_erasure UNION ALL
SELECT s.id FROM territory_standing s JOIN territory_world w ON w.id = s.world_id WHERE w.slug = 'school'
"""


def is_erased(stack):
    with psycopg.connect(stack.database_url) as database:
        return not database.execute(LEFT).fetchall()


def test_a_pupil_is_invited_hides_her_home_and_leaves(stack, new_page):
    page = new_page(at=YARD, service_workers="block")
    phone = Phone(page, YARD, "school")
    assert page.goto("/play/school").status == 404
    page.goto(stack.shell(SCHOOL))
    page.get_by_role("main").get_by_role("link", name="Sign up").click()
    fill_in_sign_up(page, "quiet_quinn")
    phone.press("Enter this world")
    phone.connected()

    page.goto("/account/privacy")
    phone.place(330, 0)
    phone.press("Use my position")
    expect(page.locator(".chosen")).to_have_count(2)
    page.get_by_label("Radius (m)").fill("100")
    page.get_by_label("Name (optional)").fill("<b>Home</b>")
    phone.press("Add a quiet zone")
    expect(phone.button("<b>Home</b>")).to_be_visible()

    phone.place(0, 0)
    phone.open().found(seen_by="Every member of this world will see it")
    expect(page.locator(".quiet-zone, .boundary")).to_have_count(2)
    phone.press("Start")
    phone.run((330, 0))
    expect(phone.status).to_contain_text("You are in a quiet zone")
    phone.run((330, 400))
    expect(phone.status).to_contain_text("You are outside this world's area")

    page.goto("/account/privacy")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all my data").click()
    fixes = json.loads(ZipFile(download.value.path()).read("tables/trails.storedfix.json"))
    (zone,) = call(page, "GET", "me/quiet-zones")
    assert min(distance_m((zone["lat"], zone["lng"]), (fix["lat"], fix["lng"])) for fix in fixes) > 100

    page.get_by_role("link", name="Delete my account").click()
    page.get_by_label("Your password").fill(PASSWORD)
    phone.press("Delete my account")
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
    assert [key for key in page.evaluate("Object.keys(localStorage)") if "quiet_quinn" in key] == []
    wait_for(lambda: stack.shell(CHORE) == "" and is_erased(stack), what="her erasure", pause=1)
