"""Removing players, and deleting guests and positions. The land and the teams' figures stay."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import Q, QuerySet

from clans.models import Side
from config.lib import clock
from config.lib.chores import apart
from players.models import Player
from players.signals import announce_access
from territory.games.turns import Order
from territory.matches.changing import changing
from territory.matches.limits import KEEP_GUESTS_S
from territory.matches.roster import leave_figures
from territory.matches.running import require
from territory.models import Entrant, Event, Match, PlayedCommand, QueuedCommand
from territory.rules.matches.timing import FINISHED
from territory.shards.queue import enqueue, lock_senders
from territory.verify.checkpoints import checkpoint_now
from trails.models import StoredFix, Tally, Walker
from trails.privacy.erasure import close_account
from trails.privacy.retention import FORGET
from trails.sources.trackers.models import Device

from .closing import close
from .timelapse import forget_timelapse

NO_POSITION = {"lat": None, "lng": None, "accuracy": None, "outside": False}


def remove(entrant: Entrant) -> None:
    with changing(entrant.match) as match:
        if match.stage in Match.OPEN_STAGES:
            enqueue(match.pk, [Order("leave", {}), Order(FORGET, {})], entrant.player_id, entrant.team.side)
        _dismiss(match, match.entrants.filter(pk=entrant.pk))


def delete_guests(match: Match) -> None:
    _remove_absent(match.next, list(match.entrants.filter(player__is_guest=True)))
    with changing(match) as match:
        now = require(match, FINISHED)
        close(match)
        _forget_positions(match, list(match.entrants.values_list("player_id", flat=True)))
        _dismiss(match, match.entrants.filter(player__is_guest=True))
        match.entrants.update(**NO_POSITION)
        Event.objects.filter(world_id=match.pk, lat__isnull=False).update(lat=None, lng=None)
        match.guests_deleted_at = match.guests_deleted_at or now


@transaction.atomic
def delete_match(match: Match) -> None:
    with changing(match) as match:
        _dismiss(match, match.entrants.all())
        sides = [team.side for team in match.teams.all()]
    match.world.delete()
    Side.objects.filter(key__in=sides).delete()
    if match.organiser_id:
        announce_access(match.organiser_id)


def forget_due() -> None:
    old = clock.now() - KEEP_GUESTS_S
    for match in Match.objects.filter(ends_at__lt=old, paused_at=None, guests_deleted_at=None):
        with apart("Deleting the guests of match", match.pk):
            delete_guests(match)
    # A match may never be started.
    waiting = Entrant.objects.filter(match__starts_at=None)
    stale = waiting.filter(player__is_guest=True, joined_at__lt=clock.moment(old)).exclude(seen_at__gte=old)
    for entrant in stale:
        with apart("Removing a guest from match", entrant.match_id):
            remove(entrant)
    waiting.filter(seen_at__lt=old, lat__isnull=False).update(**NO_POSITION)
    for match in Match.objects.filter(stage=Match.Stage.FINAL, guests_deleted_at__isnull=False):
        with apart("Clearing the log of match", match.pk):
            _clear_log(match)
    # Its organiser's account is gone. One that is being played is left to its players until its guests go.
    for match in Match.objects.filter(Q(starts_at=None) | Q(guests_deleted_at__isnull=False), organiser=None):
        with apart("Deleting match", match.pk):
            delete_match(match)
    for guest in Player.objects.filter(is_guest=True, entries=None):
        with apart("Erasing guest", guest.pk):
            close_account(guest)


def _remove_absent(match: Match | None, guests: Sequence[Entrant]) -> None:
    """Play again takes guests along unasked. Those who never turned up there are kept no longer for it."""
    if match and guests:
        theirs = match.entrants.filter(player__in=[guest.player_id for guest in guests])
        absent = list(theirs.filter(ready=False, seen_at=None, gps="waiting"))
        _remove_absent(match.next, absent)
        for entrant in absent:
            remove(entrant)


def _dismiss(match: Match, entrants: QuerySet[Entrant]) -> None:
    """A guest with no other match is shut out at once, and `forget_due` erases what is left of them."""
    player_ids = list(entrants.values_list("player_id", flat=True))
    _forget_positions(match, player_ids)
    leave_figures(match, list(entrants))
    entrants.delete()
    Device.objects.filter(world_id=match.pk, player_id__in=player_ids).delete()
    match.world.members.remove(*(one for one in player_ids if one != match.organiser_id))
    Player.objects.filter(pk__in=player_ids, is_guest=True, entries=None).update(is_active=False)
    if match.organiser_id in player_ids:
        announce_access(match.organiser_id)


def _forget_positions(match: Match, player_ids: Collection[int]) -> None:
    lock_senders(player_ids)
    for model in StoredFix, Walker, Tally:
        model._default_manager.filter(world_id=match.pk, player_id__in=player_ids).delete()
    forget_timelapse(match)


def _clear_log(match: Match) -> None:
    """Its commands hold the cells that were walked. A checkpoint takes their place for `verify`."""
    if not QueuedCommand.objects.filter(world_id=match.pk).exists():
        log = PlayedCommand.objects.filter(world_id=match.pk)
        log.filter(seq__lte=checkpoint_now(match.world)).delete()
        if not log.exists():
            Match.objects.filter(pk=match.pk).update(stage=Match.Stage.CLEARED)
