"""Turning waiting alarms into notifications: at most one a minute for each browser."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from territory.games.turns import Json
from territory.live.news import worded
from territory.models import Event, World
from territory.rankings.feed import link_to

from .models import Alarm, Subscription
from .sending import Outcome, Reply, send

AT_ONCE = 16
# Also the wait before a message that failed, or whose worker died, is tried again.
QUIET = timedelta(minutes=1)
STALE = timedelta(hours=1)
LONGEST_WAIT_S = 6 * 3600


def deliver(seconds: float) -> None:
    deadline = time.monotonic() + seconds
    Alarm.objects.filter(at__lt=timezone.now() - STALE).delete()
    while time.monotonic() < deadline and (subscriptions := _lease()):
        with ThreadPoolExecutor(AT_ONCE) as pool:
            under_way = [
                (one, alarms, pool.submit(send, one, _message(alarms, one.player_id, one.language)))
                for one in subscriptions
                if (alarms := _next_alarms(one))
            ]
        for subscription, alarms, sent in under_way:
            _settle(subscription, alarms, sent.result())


def _settle(subscription: Subscription, alarms: list[Alarm], reply: Reply) -> None:
    # The browser may have renewed it meanwhile, and the reply is about the old endpoint alone.
    unchanged = Subscription.objects.filter(pk=subscription.pk, endpoint=subscription.endpoint)
    if reply.outcome is Outcome.GONE:
        unchanged.delete()
    elif reply.outcome is not Outcome.TRY_LATER:
        Alarm.objects.filter(pk__in=[alarm.pk for alarm in alarms]).delete()
    elif reply.wait_s > QUIET.total_seconds():
        unchanged.update(quiet_until=timezone.now() + timedelta(seconds=min(reply.wait_s, LONGEST_WAIT_S)))


@transaction.atomic
def _lease() -> list[Subscription]:
    now = timezone.now()
    due = Subscription.objects.filter(pk__in=Alarm.objects.values("subscription"), quiet_until__lte=now)
    locked = due.select_related("player").select_for_update(skip_locked=True, of=["self"])
    leased = list(locked.order_by("quiet_until")[:AT_ONCE])
    Subscription.objects.filter(pk__in=[one.pk for one in leased]).update(quiet_until=now + QUIET)
    return leased


def _next_alarms(subscription: Subscription) -> list[Alarm]:
    """Those of the world that has waited longest. A clan may play in worlds that a member cannot see."""
    player, waiting = subscription.player, Alarm.objects.filter(subscription=subscription)
    welcome = player.is_active and not player.is_suspended
    worlds = World.objects.visible_to(player) if welcome else World.objects.none()
    waiting.exclude(world__in=worlds).delete()
    alarms = list(waiting.filter(world__in=worlds).order_by("at", "pk"))
    return [alarm for alarm in alarms if alarm.world_id == alarms[0].world_id]


def _message(alarms: list[Alarm], player_id: int, language: str) -> Json:
    """Words the latest and counts the rest. A notification replaces an earlier one with its `tag`."""
    last = alarms[-1]
    with translation.override(language):
        event = Event(side_id="", kind=last.kind, at=last.at, data=last.data)
        body = worded([event], player_id)[0]["message"]
        if len(alarms) > 1:
            body += "\n" + _("More in the news: %(count)d") % {"count": len(alarms) - 1}
        title = _(last.world.name)
    return {
        "title": title,
        "body": body,
        "url": last.data.get("url") or link_to(last.world, last.lat, last.lng),
        "tag": last.world.slug,
    }
