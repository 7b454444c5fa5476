"""A moderator who works through the admin's own routes."""

from django.contrib.auth.models import Group
from django.utils import timezone

from players.admin_site.site import MODERATORS
from territory.models import World
from territory.seasons.ending import queue_endings
from tests.support.people import browser_of, person
from tests.support.playing import moved, play_queued, square


def around(place, metres):
    """The outline of a square that reaches so far each way."""
    return square(moved(place, -metres, -metres), 2 * metres)[:4]


def end_the_season(world):
    World.objects.filter(pk=world.pk).update(season_ends_at=timezone.now())
    queue_endings()
    play_queued()


class Moderator:
    def __init__(self, name="mod"):
        self.player = person(name)
        self.player.groups.add(Group.objects.get(name=MODERATORS))
        self.browser = browser_of(self.player)

    def get(self, world, route, **query):
        return self.browser.get(f"/admin/moderation/edit/map/{world.slug}/{route}", query)

    def post(self, world, route, action, **body):
        url = f"/admin/moderation/edit/map/{world.slug}/{route}"
        return self.browser.post(url, {"action": action, **body}, content_type="application/json")

    def preview(self, world, action, **body):
        response = self.post(world, "preview", action, **body)
        assert response.status_code == 200, response.json()
        return response.json()

    def edits(self, world, action, reason="By the rules", **body):
        """Makes an edit, and expects it to do just what its preview said."""
        preview = self.preview(world, action, **body)
        response = self.post(world, "apply", action, reason=reason, **body)
        assert response.status_code == 201, response.json()
        assert response.json()["summary"] == preview["summary"]
        return response.json()

    def undoes(self, world, edit):
        return self.edits(world, "undo", target=edit["id"])

    def refused(self, world, action, reason="By the rules", **body):
        response = self.post(world, "apply", action, reason=reason, **body)
        assert 400 <= response.status_code < 500, response.json()
        return response.json()["reason"]

    def history(self, world, place):
        return self.get(world, "place", lat=place[0], lng=place[1]).json()
