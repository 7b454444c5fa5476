"""A server with one row of every kind, in which all that players typed is hostile markup."""

import json
from types import SimpleNamespace

from django.contrib.auth.models import Group
from django.utils import timezone
from django.utils.http import int_to_base36

from clans import charter, joining
from players.models import Player, Token
from territory.models import Event, World
from territory.moderation import measures
from territory.moderation.models import Measure
from territory.moderation.reports import file_report
from territory.push.services import public_key
from territory.worlds.models import WorldInvitation
from tests.server.tracks.conftest import fixes_along, upload
from tests.support.matches import Game
from tests.support.moderating import Moderator, around, end_the_season
from tests.support.people import HOSTILE, PASSWORD, Cast, person, program_of
from tests.support.playing import PARK, moved, play_queued, square
from tests.support.samples import gpx
from trails.outings.models import Outing
from trails.privacy.zones import add_zone
from trails.sources.trackers.devices import add_device

# The member's run passes along this latitude, and their quiet zone is far from it.
NORTH_SIDE = moved(PARK, north=200)[0]
HOME = moved(PARK, 5000, 5000)


def _matches(organiser, player):
    """One in each state."""
    api, players_api, values = program_of(organiser), program_of(player), {}
    steps = {
        "finished_match": ["finish"],
        "paused_match": ["start", "pause"],
        "running_match": ["start"],
        "match": [],
    }
    for name, routes in steps.items():
        game = Game(api, name=HOSTILE, teams=[HOSTILE, "Blue"], lat=-10)
        entrant = game.scan(0, HOSTILE, players_api).json()["me"]["id"]
        for route in routes:
            game.does(route)
        values[name] = game.world.slug
    team = game.teams[0]
    codes = {"team_code": team["code"], "watch_code": game.made["watch_code"]}
    return values | codes | {"team": team["id"], "entrant": entrant}


class Scene:
    """`players` by role, `values` for the table's <names>, and `secrets` with who may read each."""

    def __init__(self):
        cast, moderator = Cast.assemble(), Moderator()
        member, owls = cast.member, cast.owls
        self.players = {
            "visitor": None,
            "member": member,
            "leader": cast.leader,
            "rival": cast.fox_leader,
            "moderator": moderator.player,
            "administrator": person("root", is_superuser=True),
        }
        hexes, triangles = (World.objects.get(slug=slug) for slug in ("hexes", "triangles"))
        hidden = World.objects.create(slug="hidden", name="Hidden Valley", game="hexes", private=True)

        charter.edit(cast.leader, owls.pk, name=HOSTILE, description=HOSTILE)
        owls.requests.update(message=f"Let me in {HOSTILE}")
        invitation = joining.invite(cast.leader, owls.pk, note=HOSTILE)
        measures.rename(moderator.player, member, username="renamed", reason=HOSTILE)
        member.username = HOSTILE
        member.save()

        api = program_of(member)
        for world in (hexes, triangles):
            api.post(f"/api/v1/worlds/{world.slug}/moves", {"do": "found", "lat": PARK[0], "lng": PARK[1]})
        run = upload(SimpleNamespace(api=api), hexes, gpx(fixes_along(square(PARK, 200), ago=0, spacing=40)))
        end_the_season(triangles)
        edit = moderator.edits(hexes, "protect", reason=HOSTILE, outline=around(moved(PARK, -900), 100))
        report = file_report(
            "name", world_id=hexes.pk, player_id=member.pk, reporter_id=cast.fox_member.pk, note=HOSTILE
        )
        device, device_token = add_device(hexes, member, HOSTILE)
        zone = add_zone(member, *HOME, radius_m=200, name=HOSTILE)
        world_invitation = WorldInvitation.objects.create(world=hidden, note=HOSTILE)
        subscription = member.push_subscriptions.create(endpoint="https://push.example/old")
        matches = _matches(cast.leader, member)
        play_queued()

        rows = {
            "member": member,
            "player": member,
            "leader": cast.leader,
            "clan": owls,
            "membership": member.membership,
            "officership": cast.officer.membership,
            "joinrequest": owls.requests.get(),
            "invitation": invitation,
            "entry": owls.history.first(),
            "token": Token.objects.filter(player=member).first(),
            "device": device,
            "zone": zone,
            "plan": member.plans.create(world=hexes, name=HOSTILE, points=[HOME, PARK]),
            "outing": Outing.objects.get(player=member),
            "doorstep": member.doorsteps.create(key=1, lat=HOME[0], lng=HOME[1], used_at=timezone.now()),
            "subscription": subscription,
            "event": Event.objects.filter(world=hexes).latest("pk"),
            "world": hexes,
            "worldinvitation": world_invitation,
            "report": report,
            "measure": Measure.objects.get(),
            "group": Group.objects.get(),
        }
        self.values = {name: row.pk for name, row in rows.items()} | {
            **matches,
            "upload": run["id"],
            "edit": edit["id"],
            "code": invitation.code,
            "world_code": world_invitation.code,
            "device_token": device_token,
            "member36": int_to_base36(member.pk),
            "push_keys": json.dumps({"p256dh": public_key(), "auth": "A" * 22}),
            "password": PASSWORD,
            "outline": json.dumps(around(PARK, 100)),
            "now": timezone.now().isoformat(),
        }

        owners = {player.email: role for role, player in self.players.items() if player}
        addresses = Player.objects.exclude(email="").values_list("email", flat=True)
        self.secrets = {
            **{address: {owners.get(address), "administrator"} for address in addresses},
            "Let me in": {"leader", "administrator"},
            invitation.code: {"leader", "administrator"},
            matches["team_code"]: {"leader"},
            matches["watch_code"]: {"leader"},
            "fox secret": {"rival", "administrator"},
            "fox note": {"rival", "administrator"},
            subscription.endpoint: {"member"},
            "Hidden Valley": {"moderator", "administrator"},
            str(NORTH_SIDE)[:8]: {"member"},
            str(zone.lat)[:8]: {"member"},
        }
