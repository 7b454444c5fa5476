"""Following each match's clock: telling its pages of the start and the end, and making the score final."""

import logging

from django.db.models import Q

from config.lib import clock
from territory.games.turns import Order
from territory.matches.changing import changing
from territory.matches.limits import MAX_PAUSE_S
from territory.models import Match, QueuedCommand
from territory.rules.matches.timing import FINISHED, GRACE_S
from territory.shards.queue import enqueue
from trails.intake.taking import LIVE_SOURCES, Delivery, take_deliveries
from trails.privacy.retention import FORGET

logger = logging.getLogger(__name__)

Stage = Match.Stage


def follow_clocks() -> None:
    """Play does not wait for this: what counts is judged by the clock itself."""
    now = clock.now()
    due = (
        Q(stage=Stage.LOBBY, starts_at__lte=now)
        | Q(stage=Stage.RUNNING, ends_at__lte=now, paused_at=None)
        | Q(stage=Stage.RUNNING, paused_at__lte=now - MAX_PAUSE_S)
        | Q(stage=Stage.FINISHED, ends_at__lt=now - GRACE_S)
        | Q(stage=Stage.CLOSED)
    )
    for match in Match.objects.filter(due):
        if match.stage != Stage.CLOSED or not QueuedCommand.objects.filter(world_id=match.pk).exists():
            try:
                _move_on(match)
            except Exception as error:
                # It must not hold up the others. The error's text may quote a position.
                logger.error("Match %d could not move on: %s", match.pk, type(error).__name__)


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
        if match.stage == FINISHED and match.ends_at is not None and now > match.ends_at + GRACE_S:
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
