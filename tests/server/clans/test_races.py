"""Changes that arrive together, each on a connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from clans import charter, joining, members
from clans.models import Membership, Role
from config.lib.refusals import Refusal
from tests.support.people import Cast, person, roles_in


def together(*acts):
    """The outcomes, sorted: "done", or the reason for a refusal."""
    start = Barrier(len(acts))

    def run(act):
        try:
            connection.ensure_connection()
            start.wait()
            act()
        except Refusal as refusal:
            return refusal.reason
        finally:
            connection.close()
        return "done"

    with ThreadPoolExecutor(len(acts)) as threads:
        return sorted(threads.map(run, acts))


@pytest.mark.django_db(transaction=True)
def test_one_wins_and_the_others_are_refused():
    cast = Cast.assemble()
    owls, foxes = cast.owls.pk, cast.foxes.pk
    charter.edit(cast.leader, owls, admission="open")
    charter.edit(cast.fox_leader, foxes, admission="open")

    two_doors = [lambda clan=clan: joining.join(cast.outsider, clan) for clan in (owls, foxes)]
    assert together(*two_doors) == ["done", "in_a_clan"]
    assert Membership.objects.filter(player=cast.outsider).count() == 1

    code = joining.invite(cast.leader, owls, max_uses=1).code
    last_place = [lambda guest=guest: joining.join(guest, owls, code=code) for guest in map(person, "abc")]
    assert together(*last_place) == ["bad_invitation", "bad_invitation", "done"]

    one_name = [lambda one=one: charter.create(one, name="Bats", tag="BAT") for one in map(person, "de")]
    assert together(*one_name) == ["done", "taken"]

    heirs = (cast.officer, cast.member)
    two_heirs = [
        lambda heir=heir: members.set_role(cast.leader, owls, heir.pk, Role.LEADER) for heir in heirs
    ]
    assert together(*two_heirs) == ["done", "not_allowed"]
    assert list(roles_in(cast.owls).values()).count(Role.LEADER) == 1
