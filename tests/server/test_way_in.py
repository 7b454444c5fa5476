"""From the landing page to a map on which Start is all there is to do."""

import pytest

from territory.models import World
from tests.support.people import PASSWORD

pytestmark = pytest.mark.django_db


def sign_up(client, **more):
    form = {"username": "newcomer", "password1": PASSWORD, **more}
    return client.post("/accounts/signup/", form, follow=True).redirect_chain[-1][0]


@pytest.mark.parametrize(
    ("hidden", "reached"),
    [([], "/play/hexes"), (["hexes"], "/play/triangles"), (["hexes", "triangles"], "/")],
)
def test_signing_up_leads_to_the_first_real_world_that_is_open(client, hidden, reached):
    World.objects.filter(slug__in=hidden).update(private=True)
    assert sign_up(client) == reached


def test_a_visitor_who_signs_up_from_a_map_returns_to_it(client):
    assert sign_up(client, next="/play/practice") == "/play/practice"


def test_the_landing_page_offers_no_sign_up_that_is_closed(client, settings):
    assert "Sign up and start" in client.get("/").text
    settings.SIGNUP_OPEN = False
    page = client.get("/").text
    assert "Sign up" not in page
    assert 'href="/play"' in page
