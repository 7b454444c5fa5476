"""What a side is about to lose. Unlike an event, a warning is repeated for as long as it holds."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from config.lib.times import time_left
from territory.games.turns import Json
from territory.models import World

from .fading import fading_for

SEASON_NOTICE = timedelta(days=7)


def warnings_for(world: World, side: str) -> Iterator[Json]:
    now = timezone.now()
    if fading := fading_for(world, side):
        (lat, lng), due = fading[0]
        message = _("Some of your land is about to fade. Walk near it to keep it. Time left: %(time)s.")
        words = {"time": time_left(due)}
        yield {"kind": "fading", "message": message % words, "due": due, "lat": lat, "lng": lng}
    if (end := world.season_ends_at) and now < end <= now + SEASON_NOTICE:
        message = _("The season is ending, and the map will start empty. Time left: %(time)s.")
        yield {"kind": "season_ending", "message": message % {"time": time_left(end)}, "due": end}
