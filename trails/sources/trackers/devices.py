"""Adding a device, taking its messages, and telling what came of them."""

import secrets
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from config.lib import clock
from config.lib.refusals import Refusal
from config.lib.sql import upsert
from players.models import Player, digest
from territory.games import GAMES
from territory.games.turns import Json
from territory.models import World
from trails.intake.taking import take_fixes
from trails.intake.verdicts import PLAYED, explained
from trails.logbook.reading import figures, is_pending
from trails.logbook.reasons import reason, why_nothing
from trails.models import StoredFix, Tally
from trails.outings.models import Outing

from .models import Device
from .wire import Message

MAX_DEVICES = 30


def add_device(world: World, player: Player, name: str) -> tuple[Device, str]:
    """The device and its token, which cannot be looked up again."""
    if player.devices.count() >= MAX_DEVICES:
        message = _("You have %(most)d devices. Revoke one first.") % {"most": MAX_DEVICES}
        raise Refusal("too_many_devices", message)
    token = secrets.token_hex(16)  # Plain enough for any app's identifier field, and to type.
    return Device.objects.create(world=world, player=player, name=name, digest=digest(token)), token


def device_for(tokens: Iterable[str]) -> Device:
    digests = [digest(token.strip()) for token in tokens if token.isascii()]
    device = Device.objects.select_related("world", "player").filter(digest__in=digests).first()
    if device is None:
        raise Refusal("bad_token", _("That is not the token of a device."), status=401)
    return device


@transaction.atomic
def receive(device: Device, message: Message) -> None:
    """Refuses only for passing trouble. Whatever can never be played is counted, and so acknowledged."""
    fixes = [replace(fix, source=device.source) for fix in message.fixes]
    skipped, ignored = message.skipped, Counter[str]()
    if fixes and may_play(device.player, device.world):
        ignored.update(take_fixes(device.world, device.player_id, fixes).ignored)
    else:
        skipped = skipped + Counter(barred=len(fixes))
    where = {
        "world_id": device.world_id,
        "player_id": device.player_id,
        "source": device.source,
        "hour": clock.moment(message.now // 3600 * 3600),
    }
    tallies = [{**where, "verdict": name, "count": count} for name, count in sorted(skipped.items())]
    upsert(Tally, [*where, "verdict"], tallies, add=["count"])
    Device.objects.filter(pk=device.pk).update(
        heard_at=clock.moment(message.now),
        last_counts=skipped + ignored,
        last_fix_at=clock.moment(max(fix.time for fix in fixes)) if fixes else device.last_fix_at,
    )


def may_play(player: Player, world: World) -> bool:
    if not player.is_active or player.is_suspended:
        return False
    return not world.private or World.objects.open_to(player).filter(pk=world.pk).exists()


def report(device: Device) -> Json:
    """Its last message, and its last 24 hours."""
    since = timezone.now() - timedelta(days=1)
    its = {"world_id": device.world_id, "player_id": device.player_id, "source": device.source}
    tallies = Tally.objects.filter(**its, hour__gte=since).values_list("verdict").annotate(Sum("count"))
    return {
        "id": device.pk,
        "name": device.name,
        "heard_at": device.heard_at,
        "last_fix_at": device.last_fix_at,
        "last_ignored": explained(device.last_counts),
        "played": StoredFix.objects.filter(**its, verdict=PLAYED, stored_at__gte=since).count(),
        "ignored": explained(dict(tallies)),
        **_results(device, since),
    }


def _results(device: Device, since: datetime) -> Json:
    """What its positions did: the outings that they made, and a sentence if those took no land."""
    world = device.world
    outings = list(
        Outing.objects.filter(world=world, player=device.player, source=device.source, stored_at__gte=since)
    )
    rows, why = figures(outings), None
    if not GAMES[world.game].stakes(world):
        why = reason(GAMES[world.game].unstaked)
    elif not outings:
        message = _(
            "No outing has ended yet. One ends after 15 minutes at rest or without positions, "
            "and counts from 200 m."
        )
        why = {"reason": "no_outing", "message": message}
    elif not rows[0]["gained_m2"] and not is_pending(last := outings[0]):
        why = why_nothing(world, last.void, last.outcome or {}, last.gap)
    return {"outings": rows, "why": why}
