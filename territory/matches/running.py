"""What the organiser does to the clock, and what the clock allows."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from config.lib import clock
from config.lib.refusals import Refusal
from territory.models import Match, World
from territory.rules.matches.timing import FINISHED, LOBBY, RUNNING, Clock

from . import limits
from .changing import announce_message, changing

STATES = {
    LOBBY: ("not_started", gettext_lazy("The match has not started yet.")),
    RUNNING: ("started", gettext_lazy("The match has already started.")),
    FINISHED: ("finished", gettext_lazy("The match is over.")),
}
# A time that was picked to the minute may have just gone by.
LATE_START_S = 60


def require(match: Match, *states: str) -> float:
    """Returns the moment at which the match was in one of these states."""
    now = clock.now()
    if (state := match.clock.state(now)) not in states:
        raise Refusal(*STATES[state])
    return now


def start(match: Match, at: float | None = None) -> None:
    with changing(match) as match:
        now = require(match, LOBBY)
        if at is not None and not now - LATE_START_S <= at <= now + limits.MAX_WAIT_DAYS * 86_400:
            message = _("Choose a start within the next %(days)d days.") % {"days": limits.MAX_WAIT_DAYS}
            raise Refusal("invalid", message, status=400)
        at = max(now, at or now)
        match.clock = Clock(at, at + match.minutes * 60)


def call_off_start(match: Match) -> None:
    with changing(match) as match:
        require(match, LOBBY)
        match.clock = Clock()


def pause(match: Match) -> None:
    with changing(match) as match:
        now = require(match, RUNNING)
        if match.paused_at is not None:
            raise _paused()
        if len(match.pauses) >= limits.MAX_PAUSES:
            message = _("A match can be paused %(most)d times.") % {"most": limits.MAX_PAUSES}
            raise Refusal("too_many_pauses", message)
        match.clock = match.clock.paused(now)


def resume(match: Match) -> None:
    with changing(match) as match:
        now = require(match, RUNNING)
        if match.paused_at is None:
            raise Refusal("not_paused", _("The match is not paused."))
        match.clock = match.clock.resumed(now)


def extend(match: Match, minutes: int) -> None:
    with changing(match) as match:
        require(match, LOBBY, RUNNING)
        if match.minutes + minutes > limits.MAX_MINUTES:
            message = _("A match lasts %(most)d minutes at most.") % {"most": limits.MAX_MINUTES}
            raise Refusal("invalid", message, status=400)
        match.minutes += minutes
        match.clock = match.clock.extended(minutes * 60)


def finish(match: Match) -> None:
    with changing(match) as match:
        match.clock = match.clock.finished(require(match, LOBBY, RUNNING))


def tell_all(match: Match, text: str) -> None:
    with changing(match) as match:
        match.message = limits.tidied(text, limits.MAX_MESSAGE) if text else ""
        match.message_at = clock.now()
        announce_message(match)


def check_move(world: World, player_id: int, do: str) -> None:
    """A move has no time of its own, so it must come while the clock runs."""
    if do == "found":
        raise Refusal("no_founding", _("Nobody founds in a match. Begin at your team's base."))
    match = Match.objects.filter(pk=world.pk, entrants__player_id=player_id).first()
    if match is None:
        raise Refusal("no_team", _("Join a team to play."))
    require(match, RUNNING)
    if match.paused_at is not None:
        raise _paused()


def _paused() -> Refusal:
    return Refusal("paused", _("The match is paused."))
