"""What the connections page says of a connection, and of each arrival."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from territory.games.turns import Json
from trails.sources.recordings.results import result_of
from trails.sources.recordings.sports import NAMES

from .models import Arrival, Connection

TROUBLES: dict[str, StrOrPromise] = {
    Connection.Trouble.BAD_KEY: _(
        "intervals.icu does not accept your key. Enter a new one, and what you did meanwhile is fetched."
    ),
    Connection.Trouble.LOST_KEY: _(
        "This server can no longer read your key. Enter it again, and what you did meanwhile is fetched."
    ),
    Connection.Trouble.LIMIT: _("intervals.icu has asked for a pause. Your outings are fetched after it."),
    Connection.Trouble.OUTAGE: _("intervals.icu is not answering. Your outings are fetched once it is back."),
    Connection.Trouble.BARRED: _("This world takes no recordings from you now. Choose another."),
}
STATES: dict[str, StrOrPromise] = {
    Arrival.State.WAITING: _("Waiting to be fetched"),
    Arrival.State.STUB: _(
        "This came through Strava, which lets no other app have it. "
        "Connect your watch to intervals.icu directly, or upload the file."
    ),
    Arrival.State.SPORT: _("You have not chosen this sport. Choose it, and this is fetched."),
    Arrival.State.INDOOR: _("This was indoors, or has no GPS positions."),
    Arrival.State.NO_FILE: _("intervals.icu has no file for this. It is asked again at each check."),
}


def describe(arrival: Arrival) -> Json:
    row = {"arrival": arrival, "sport": NAMES.get(arrival.sport)}
    if not arrival.upload:
        return row | {"summary": arrival.message or STATES[arrival.state]}
    result = result_of(arrival.upload)
    return row | {"summary": result["summary"], "page": result["page"], "won": result["gained"]["pieces"]}
