"""Playing through the API, with the queue drained in the test's own process."""

from datetime import timedelta
from itertools import pairwise
from math import ceil, cos, radians

from django.utils import timezone
from rest_framework.test import APIClient

from clans import charter, joining
from clans.sides import usual_side
from players.models import Player, Token
from territory.rules.blocks import wrap_lng
from territory.rules.sphere import distance_m
from territory.shards.drain import drain
from territory.shards.waking import waiting_shards
from trails.outings.staking import restake_marked

PARK = (35.0116, 135.7681)


def play_queued():
    restake_marked()
    while shards := waiting_shards():
        for shard in shards:
            drain(shard)


def moved(place, east=0, north=0):
    """A place so many metres away."""
    lat, lng = place
    return lat + north / 111_195, wrap_lng(lng + east / 111_195 / cos(radians(lat)))


def square(corner, metres):
    """A closed loop: east, north, west and home."""
    return [corner, moved(corner, metres), moved(corner, metres, metres), moved(corner, 0, metres), corner]


def track(corners, ending=None, speed=3.0, spacing=15):
    """The fixes of a run along these corners, ending now unless told otherwise."""
    places = [corners[0]]
    for start, end in pairwise(corners):
        count = max(1, ceil(distance_m(start, end) / spacing))
        north, east = end[0] - start[0], wrap_lng(end[1] - start[1])
        places += [
            (start[0] + north * i / count, wrap_lng(start[1] + east * i / count)) for i in range(1, count + 1)
        ]
    first = (ending or timezone.now()) - timedelta(seconds=(len(places) - 1) * spacing / speed)
    return [
        {
            "lat": lat,
            "lng": lng,
            "time": (first + timedelta(seconds=i * spacing / speed)).isoformat(),
            "accuracy": 8,
        }
        for i, (lat, lng) in enumerate(places)
    ]


class Person:
    def __init__(self, name, player=None):
        self.player = player or Player.objects.create_user(name)
        self.token = Token.issue(self.player)
        self.api = APIClient(headers={"Authorization": f"Bearer {self.token}"})

    @property
    def side(self):
        return usual_side(self.player.pk)

    def forms_clan_with(self, *others):
        name = self.player.username
        clan = charter.create(
            self.player, name=f"{name}'s clan", tag=name[:4], colour="#009e73", admission="open"
        )
        for other in others:
            joining.join(other.player, clan.pk)
        play_queued()
        return clan

    def move(self, world, do, place=None, **more):
        where = {"lat": place[0], "lng": place[1]} if place else {}
        return self.api.post(f"/api/v1/worlds/{world.slug}/moves", {"do": do, **where, **more})

    def does(self, world, do, *places):
        """Makes the move at each place, and expects it to be played."""
        for place in places or [None]:
            response = self.move(world, do, place)
            assert response.status_code == 200, response.json()

    def send(self, world, fixes):
        return self.api.post(f"/api/v1/worlds/{world.slug}/fixes", {"fixes": fixes})

    def run(self, world, corners, **options):
        response = self.send(world, track(corners, **options))
        assert response.status_code == 202, response.json()
        play_queued()
        return response.json()

    def finish(self, world):
        """Ends the open outing, and returns what its finish screen shows, or None if it was none."""
        response = self.api.post(f"/api/v1/worlds/{world.slug}/outings/end")
        assert response.status_code == 202, response.json()
        play_queued()
        return response.json()["outing"] and self.outing(world, response.json()["outing"])

    def goes_out(self, world, corners, **options):
        self.run(world, corners, **options)
        return self.finish(world)

    def outing(self, world, key):
        return self.api.get(f"/api/v1/worlds/{world.slug}/outings/{key}").json()

    def outings(self, world):
        return self.api.get(f"/api/v1/worlds/{world.slug}/outings").json()["outings"]

    def doorsteps(self):
        return self.api.get("/api/v1/me/doorsteps").json()["doorsteps"]

    def me(self, world):
        return self.api.get(f"/api/v1/worlds/{world.slug}/me").json()

    def events(self, world):
        return self.api.get(f"/api/v1/worlds/{world.slug}/events").json()["events"]

    def news(self, world):
        return [event["kind"] for event in self.events(world)]
