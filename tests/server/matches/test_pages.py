"""What the pages of a match hold before any script has run."""

import re

import pytest
import segno
from django.urls import reverse
from django.utils.html import escape

from territory.matches.pages.addresses import phones_can_use


def test_the_sheet_has_a_code_for_each_team_at_the_public_address(game, ana, client, settings):
    settings.PUBLIC_URL = "https://game.example.org"
    client.force_login(ana.player)
    sheet = f"/matches/{game.world.slug}/sheet"
    links = [f"https://game.example.org/join/{team['code']}" for team in game.teams]
    codes = [escape(segno.make_qr(link, error="m").svg_data_uri(scale=8, light="#fff")) for link in links]

    def shown(page):
        return re.findall(r'<img src="(data:[^"]+)"', page.text)

    assert shown(client.get(sheet)) == codes
    assert shown(client.get(sheet, {"team": game.teams[1]["id"]})) == codes[1:]
    assert "Phones cannot play" not in client.get(sheet).text


@pytest.mark.parametrize(
    ("address", "usable"),
    [("https://192.168.1.5:8000", True), ("http://192.168.1.5:8000", False), ("https://localhost", False)],
)
def test_phones_need_https_and_another_machine(address, usable):
    assert phones_can_use(address) is usable


def test_a_guest_is_led_to_the_map_and_at_last_to_the_results(game, client, later):
    slug = game.world.slug
    joined = client.post(f"/join/{game.teams[0]['code']}", {"nickname": "Aki"}, follow=True)
    assert joined.redirect_chain == [(f"/play/{slug}", 302)]
    assert "guest-" not in joined.text
    assert f'href="{reverse("account_logout")}"' in joined.text
    assert client.get(reverse("account_logout")).status_code == 200
    assert client.get("/matches/new", follow=True).redirect_chain[-1] == (f"/play/{slug}", 302)

    game.does("start")
    game.does("finish")
    assert client.get(f"/play/{slug}").status_code == 200  # Its last positions still count.
    later(minutes=2)
    assert 'id="podium"' in client.get(f"/play/{slug}", follow=True).text


def test_a_late_scan_is_told_that_the_match_is_over(game, client):
    game.does("finish")
    page = client.get(f"/join/{game.teams[0]['code']}").text
    assert "This match is over" in page
    assert 'name="nickname"' not in page
