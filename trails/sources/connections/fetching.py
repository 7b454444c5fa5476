"""The chore that asks intervals.icu for each connected player's new activities, and uploads them.

An activity is noted as soon as it is listed, and marked as taken in the transaction that stores its file. So
whatever stops a check, the next one goes on from there.
"""

import time
from collections.abc import Collection
from datetime import timedelta
from tempfile import TemporaryFile
from typing import IO

from cryptography.fernet import InvalidToken
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation

from config.lib.refusals import Refusal
from trails.sources.recordings.sports import sports_of
from trails.sources.trackers.devices import may_play

from .activities import Activity
from .arrivals import upload_file
from .intervals import NAME, Failed, Intervals
from .keys import unseal
from .models import Arrival, Connection

State = Arrival.State
Trouble = Connection.Trouble

EVERY = timedelta(minutes=10)
# A refusal can be the service's own mistake, so a bad key is not given up.
WITH_A_BAD_KEY = timedelta(hours=1)
WITH_MORE_TO_FETCH = timedelta(minutes=1)
# An activity is listed under the day on which it began, however late the watch was synced.
LOOK_BACK = timedelta(days=21)
TIME_ZONES = timedelta(days=1)
# One check takes no more than this, so that one player's backlog keeps nobody else waiting.
MAX_FILES, MAX_SECONDS = 10, 20


def check_all_due() -> None:
    while settings.INTERVALS_URL and (connection := _lease()):
        with translation.override(connection.language), timezone.override(connection.time_zone):
            _check(connection)


@transaction.atomic
def _lease() -> Connection | None:
    now = timezone.now()
    due = Connection.objects.filter(due_at__lte=now, quiet_until__lte=now).select_related("player", "world")
    if connection := due.select_for_update(skip_locked=True, of=["self"]).order_by("due_at").first():
        Connection.objects.filter(pk=connection.pk).update(due_at=now + EVERY)
    return connection


def _unchanged(connection: Connection) -> QuerySet[Connection]:
    """Empty once the player has disconnected, or given another key or world."""
    return Connection.objects.filter(
        pk=connection.pk, sealed_key=connection.sealed_key, world_id=connection.world_id
    )


def _check(connection: Connection) -> None:
    began, trouble = timezone.now(), ""
    try:
        service = _service_for(connection)
        _list(connection, service)
        pause = WITH_MORE_TO_FETCH if _fetch_files(connection, service) else EVERY
    except Failed as failure:
        trouble, pause = failure.trouble, WITH_A_BAD_KEY if failure.trouble == Trouble.BAD_KEY else EVERY
        quiet_until = timezone.now() + timedelta(seconds=failure.wait_s)
        Connection.objects.filter(pk=connection.pk).update(quiet_until=quiet_until)
    _unchanged(connection).update(trouble=trouble, due_at=began + pause, checking=False)


def _service_for(connection: Connection) -> Intervals:
    if not (connection.world.uploads and may_play(connection.player, connection.world)):
        raise Failed(Trouble.BARRED)
    try:
        return Intervals(unseal(connection.sealed_key))
    except InvalidToken:
        raise Failed(Trouble.LOST_KEY) from None


def _arrivals(connection: Connection) -> QuerySet[Arrival]:
    return Arrival.objects.filter(player_id=connection.player_id, world_id=connection.world_id)


def _list(connection: Connection, service: Intervals) -> None:
    """From before the last listing that worked, so that an outage of any length leaves no gap."""
    now = timezone.now()
    oldest = max(connection.since, (connection.listed_at or connection.since) - LOOK_BACK)
    listed = service.activities((oldest - TIME_ZONES).date())
    with transaction.atomic():
        if not _unchanged(connection).update(listed_at=now):
            return
        sports, states = (
            sports_of(connection.player_id),
            _arrivals(connection).values_list("activity", "state"),
        )
        known = dict(states)
        for activity in listed:
            state, before = _judge(activity, sports), known.get(activity.id)
            if activity.started_at >= oldest and before not in (state, *Arrival.SETTLED):
                _note(connection, activity, state)


def _judge(activity: Activity, sports: Collection[str]) -> State | None:
    """None for what nobody would expect to count, such as yoga, of which nothing is kept."""
    is_chosen = not activity.sport or activity.sport in sports
    if activity.is_stub:
        return State.STUB
    if activity.is_outdoors:
        return State.WAITING if is_chosen else State.SPORT
    return State.INDOOR if is_chosen else None


def _note(connection: Connection, activity: Activity, state: State | None) -> None:
    if state is None:
        _arrivals(connection).filter(activity=activity.id).delete()
        return
    told = {"at": activity.started_at, "sport": activity.sport, "credit": activity.credit}
    Arrival.objects.update_or_create(
        player_id=connection.player_id,
        world_id=connection.world_id,
        activity=activity.id,
        defaults={"sender": NAME, "state": state, **told},
    )


def _fetch_files(connection: Connection, service: Intervals) -> bool:
    """Oldest first, but one that has failed goes behind the others. True if some are yet untried."""
    waiting, deadline = _arrivals(connection).filter(state=State.WAITING), time.monotonic() + MAX_SECONDS
    for arrival in waiting.order_by("tries", "at")[:MAX_FILES]:
        if time.monotonic() > deadline:
            break
        Arrival.objects.filter(pk=arrival.pk).update(tries=F("tries") + 1)
        with TemporaryFile() as file:
            _take(connection, arrival, file if service.file(arrival.activity, file) else None)
    return waiting.filter(tries=0).exists()


@transaction.atomic
def _take(connection: Connection, arrival: Arrival, file: IO[bytes] | None) -> None:
    waiting = Arrival.objects.filter(pk=arrival.pk, state=State.WAITING)
    if not (_unchanged(connection).select_for_update() and waiting.exists()):
        return
    if file is None or not file.tell():
        waiting.update(state=State.NO_FILE)
        return
    try:
        upload = upload_file(connection.world, connection.player, file, NAME, arrival.sport)
    except Refusal as refusal:
        if not refusal.retry_after:
            waiting.update(state=State.REFUSED, message=str(refusal.message))
    else:
        waiting.update(state=State.TAKEN, upload=upload, followed=True)
