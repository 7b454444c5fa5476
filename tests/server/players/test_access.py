"""Tokens, suspension, and all else that ends a player's access."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from clans.sides import own_side
from config.lib.refusals import Refusal
from players import accounts
from players.models import Player, Token
from tests.support.people import HOSTILE, PASSWORD, browser_of, person, program_of, refusal


def suspend(player, reason="Drove a car"):
    accounts.suspend(player, timezone.now() + timedelta(days=3, minutes=5), reason)


def deactivate(player):
    player.is_active = False
    player.save()


def change_password(player):
    form = {"oldpassword": PASSWORD, "password1": "another long one", "password2": "another long one"}
    assert browser_of(player).post("/accounts/password/change/", form).url == "/account"


ENDINGS = {
    "suspension": suspend,
    "renaming": lambda player: accounts.rename(player, "bo"),
    "deactivation": deactivate,
    "new password": change_password,
    "log-out": lambda player: browser_of(player).post("/accounts/logout/"),
    "revocation": lambda player: program_of(player).delete("/api/v1/tokens/current"),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_sockets_are_checked_again_after_the_commit(
    ann, rechecked, django_capture_on_commit_callbacks, ending
):
    with django_capture_on_commit_callbacks(execute=True):
        ENDINGS[ending](ann)
        assert rechecked == []
    assert rechecked == [ann.pk]


@pytest.mark.parametrize("ending", [deactivate, change_password])
def test_tokens_and_other_logins_stop(ann, ending):
    api, elsewhere = program_of(ann), browser_of(ann)
    ending(ann)
    assert refusal(api.get("/api/v1/me")) == (401, "bad_token")
    assert elsewhere.get("/api/v1/me").status_code == 401


def test_revoking_a_token_leaves_the_others(ann):
    first, second = program_of(ann), program_of(ann)
    assert first.delete("/api/v1/tokens/current").status_code == 204
    assert (first.get("/api/v1/me").status_code, second.get("/api/v1/me").status_code) == (401, 200)


def test_the_account_page_shows_a_token_once_and_only_its_owner_revokes_it(ann):
    page = browser_of(ann)
    secret = re.search(r'id="new-token">(.+?)<', page.post("/account", {"name": HOSTILE}).text)[1]
    api, revoke = (
        APIClient(headers={"Authorization": f"Bearer {secret}"}),
        f"/account/tokens/{ann.tokens.get().pk}/revoke",
    )
    later = page.get("/account").text
    assert secret not in later
    assert HOSTILE not in later
    assert browser_of(person("bo")).post(revoke).status_code == 404
    assert api.get("/api/v1/me").status_code == 200
    page.post(revoke)
    assert not Token.objects.exists()


def test_a_suspended_player_learns_why_and_how_long_and_keeps_their_account_pages(ann):
    page, api = browser_of(ann), program_of(ann)
    suspend(ann, HOSTILE)
    shown = page.get("/clans")
    assert shown.status_code == 403
    assert "3\xa0days" in shown.text
    assert "&lt;img src=x" in shown.text
    assert HOSTILE not in shown.text
    assert refusal(page.get("/api/v1/me")) == refusal(api.get("/api/v1/me")) == (403, "suspended")
    assert refusal(APIClient().post("/api/v1/tokens", {"username": "ann", "password": PASSWORD})) == (
        403,
        "suspended",
    )
    assert page.get("/account").status_code == 200
    assert page.post("/accounts/logout/").status_code == 302
    accounts.lift_suspension(ann)
    assert api.get("/api/v1/me").status_code == 200


def test_a_suspension_ends_by_itself(ann):
    accounts.suspend(ann, timezone.now() - timedelta(seconds=1), "Drove a car")
    assert program_of(ann).get("/api/v1/me").status_code == 200


def test_renaming_reaches_the_map_and_takes_nobody_elses_name(ann):
    person("bo")
    with pytest.raises(Refusal, match="username_taken"):
        accounts.rename(ann, "BO")
    accounts.rename(ann, "Ann")
    assert own_side(ann).name == "Ann"


@pytest.mark.parametrize("client_of", [browser_of, program_of])
def test_any_visit_counts_as_presence(ann, client_of):
    start = timezone.now()
    Player.objects.update(last_seen=start - timedelta(days=40))
    client_of(ann).get("/api/v1/me")
    ann.refresh_from_db()
    assert ann.last_seen >= start
