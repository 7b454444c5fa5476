"""Following each match's clock: telling its pages of the start and the end, and making the score final."""

from django.db.models import Case, F, Q, When

from config.lib import clock
from config.lib.chores import apart
from territory.games.turns import Order
from territory.matches.changing import changing
from territory.matches.limits import MAX_PAUSE_S
from territory.models import Match, QueuedCommand
from territory.rules.matches.timing import FINISHED
from territory.shards.queue import enqueue, lock_senders_within
from trails.intake.taking import LIVE_SOURCES, Delivery, take_deliveries
from trails.privacy.retention import FORGET

Stage = Match.Stage

# Fixes that were made in time count if they come this long after the end.
GRACE_S = 60
# The clocks are followed every second, so after this long a gap the server must have been down or asleep.
AWAY_S = 15
# A match with a player who is locked for longer, as by an upload, is closed at a later try.
PATIENCE_MS = 300


def follow_clocks() -> None:
    """Play does not wait for this: what counts is judged by the clock itself."""
    now = clock.now()
    _note_outage(now)
    due = (
        Q(stage=Stage.LOBBY, starts_at__lte=now)
        | Q(stage=Stage.RUNNING, ends_at__lte=now, paused_at=None)
        | Q(stage=Stage.RUNNING, paused_at__lte=now - MAX_PAUSE_S)
        | (Q(stage=Stage.FINISHED, ends_at__lt=now - GRACE_S) & ~Q(back_at__gte=now - GRACE_S))
        | Q(stage=Stage.CLOSED)
    )
    for match in Match.objects.filter(due):
        if match.stage != Stage.CLOSED or not QueuedCommand.objects.filter(world_id=match.pk).exists():
            with apart("Following the clock of match", match.pk):
                _move_on(match)


def _note_outage(now: float) -> None:
    """Phones can deliver nothing to a server that is away, so their time for it begins anew."""
    since = now - AWAY_S
    was_away = Q(followed_at__lt=since) | Q(followed_at=None, ends_at__lt=since)
    over = Match.objects.filter(stage__in=Match.OPEN_STAGES, ends_at__lte=now, paused_at=None)
    over.update(followed_at=now, back_at=Case(When(was_away, then=now), default=F("back_at")))


def _move_on(seen: Match) -> None:
    with changing(seen) as match:
        now = clock.now()
        if match.stage != seen.stage:
            return
        if match.stage == Stage.CLOSED:
            match.stage = Stage.FINAL
            return
        if match.paused_at is not None and now - match.paused_at >= MAX_PAUSE_S:
            match.clock = match.clock.finished(now)
        match.stage = match.clock.state(now)
        is_over = match.stage == FINISHED and now > max(match.ends_at or 0, match.back_at or 0) + GRACE_S
        if is_over and lock_senders_within(match.entrants.values_list("player_id", flat=True), PATIENCE_MS):
            close(match)


def close(match: Match) -> None:
    """Plays the fixes that still wait, then clears trails and players' places. The match is locked."""
    if match.stage not in Match.OPEN_STAGES:
        return
    entrants = list(match.entrants.select_related("team"))
    take_deliveries([Delivery(match.world, one.player_id, [], LIVE_SOURCES) for one in entrants])
    enqueue(match.pk, [Order("whistle", {})])
    for one in entrants:
        enqueue(match.pk, [Order(FORGET, {})], one.player_id, one.team.side)
    match.stage = Stage.CLOSED
