"""Players and clans for tests of accounts and of clans."""

from dataclasses import dataclass
from datetime import timedelta

from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from clans import charter, joining, members
from clans.models import Clan, LastJoining, Role
from players.models import Player, Token

PASSWORD = "walk a long loop"
HOSTILE = "<img src=x onerror=alert(1)>"


def person(name, **fields):
    return Player.objects.create_user(name, f"{name}@mail.example", PASSWORD, **fields)


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def program_of(player):
    return APIClient(headers={"Authorization": f"Bearer {Token.issue(player)}"})


def refusal(response):
    return response.status_code, response.json()["reason"]


def end_cool_downs():
    LastJoining.objects.update(at=timezone.now() - timedelta(hours=25))


@dataclass
class Cast:
    """Two clans that take requests, each with one waiting, and a player who has nothing to do with either."""

    owls: Clan
    leader: Player
    officer: Player
    member: Player
    applicant: Player
    foxes: Clan
    fox_leader: Player
    fox_member: Player
    fox_applicant: Player
    outsider: Player

    @classmethod
    def assemble(cls):
        names = ["olga", "otto", "mia", "abe", "fox_lead", "fox_mate", "fox_hopeful", "outsider"]
        leader, officer, member, applicant, fox_leader, fox_member, fox_applicant, outsider = map(
            person, names
        )
        owls = charter.create(leader, name="Owls", tag="OWL")
        foxes = charter.create(fox_leader, name="Foxes", tag="FOX")
        for head, clan, player in [
            (leader, owls, officer),
            (leader, owls, member),
            (fox_leader, foxes, fox_member),
        ]:
            joining.answer(head, clan.pk, joining.join(player, clan.pk).pk, accept=True)
        members.set_role(leader, owls.pk, officer.pk, Role.OFFICER)
        joining.join(applicant, owls.pk, message="Let me in")
        joining.join(fox_applicant, foxes.pk, message="fox secret")
        joining.invite(fox_leader, foxes.pk, note="fox note")
        return cls(
            owls, leader, officer, member, applicant, foxes, fox_leader, fox_member, fox_applicant, outsider
        )


def roles_in(clan):
    return dict(clan.memberships.values_list("player__username", "role"))
