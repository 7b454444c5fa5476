"""A match through its API."""

from rest_framework.test import APIClient

from players.models import Player
from territory.models import World
from tests.support.playing import PARK, Person, play_queued

ASKED = {
    "name": "Year 7",
    "game": "hexes",
    "teams": ["Red", "Blue"],
    "minutes": 30,
    "lat": PARK[0],
    "lng": PARK[1],
    "radius_m": 400,
}


class Guest(Person):
    def __init__(self, joined):
        self.token, self.id = joined["token"], joined["me"]["id"]
        self.player = Player.objects.get(entries=self.id)
        self.api = APIClient(headers={"Authorization": f"Bearer {self.token}"})


class Game:
    """`api` is the organiser's. `bases` and `teams` are in the order in which the teams were made."""

    def __init__(self, api, **asked):
        response = api.post("/api/v1/matches", ASKED | asked)
        assert response.status_code == 201, response.json()
        play_queued()
        self.api, self.made = api, response.json()
        self.world, self.teams = World.objects.get(slug=self.made["world"]), self.made["teams"]
        self.bases = [(team["base"]["lat"], team["base"]["lng"]) for team in self.teams]
        self.path, self.watching = f"/api/v1/matches/{self.world.slug}", f"?code={self.made['watch_code']}"

    def scan(self, team, nickname, api=None):
        return (api or APIClient()).post(
            f"/api/v1/team-codes/{self.teams[team]['code']}", {"nickname": nickname}
        )

    def guest(self, team, nickname):
        response = self.scan(team, nickname)
        assert response.status_code == 201, response.json()
        return Guest(response.json())

    def does(self, route, method="post", **body):
        response = getattr(self.api, method)(f"{self.path}/{route}".rstrip("/"), body)
        assert response.status_code < 300, response.json()
        play_queued()
        return response.json()

    def read(self, route=""):
        return self.does(route, "get")

    @property
    def areas(self):
        return [team["area_m2"] for team in self.read()["teams"]]
