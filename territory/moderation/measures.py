"""Suspending and renaming."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from clans import roster
from clans.models import Clan
from clans.sides import clan_key, side_key
from config.lib.refusals import Refusal
from players import accounts
from players.models import Player
from territory.models import Event, World

from .models import Measure


def bar_to(moderator: Player, player: Player) -> str | None:
    """Why the moderator may not act against this player, if they may not."""
    if player.is_superuser:
        return _("An administrator cannot be suspended or renamed here.")
    if player.is_bot:
        return _("That is one of the game's own bots.")
    # Not `has_perm`, which may deny it to a colleague who is suspended or switched off.
    colleague = player.user_permissions.exists() or player.groups.filter(permissions__isnull=False).exists()
    if colleague and not moderator.is_superuser:
        return _("Only an administrator can suspend or rename a moderator.")
    return None


def _check(moderator: Player, player: Player) -> None:
    if bar := bar_to(moderator, player):
        raise Refusal("forbidden", bar, status=403)


@transaction.atomic
def suspend(moderator: Player, player: Player, hours: int, reason: str) -> None:
    _check(moderator, player)
    until = timezone.now() + timedelta(hours=hours)
    accounts.suspend(player, until, reason)
    Measure.objects.create(
        kind=Measure.Kind.SUSPEND, moderator=moderator, player=player, until=until, reason=reason
    )


@transaction.atomic
def lift(moderator: Player, player: Player, reason: str) -> None:
    _check(moderator, player)
    accounts.lift_suspension(player)
    Measure.objects.create(kind=Measure.Kind.LIFT, moderator=moderator, player=player, reason=reason)


@transaction.atomic
def rename(moderator: Player, player: Player, username: str, reason: str) -> None:
    _check(moderator, player)
    former = player.username
    accounts.rename(player, username)
    Measure.objects.create(
        kind=Measure.Kind.RENAME, moderator=moderator, player=player, former_name=former, reason=reason
    )
    _tell(side_key(player.pk), "renamed", reason)


def rename_clan(moderator: Player, found: Clan, reason: str, **words: str) -> None:
    """Only a clan's words. The right to edit a clan would also let a moderator open it, join and watch."""
    with roster.locked(found.pk) as clan:
        former = str(clan)
        for name in words.keys() & {"name", "tag", "description"}:
            setattr(clan, name, words[name])
        try:
            clan.full_clean()
            clan.save()
        except ValidationError as error:
            raise Refusal("invalid", " ".join(error.messages), status=400) from None
        except IntegrityError:
            raise Refusal("taken", _("That name or tag is taken.")) from None
        Measure.objects.create(
            kind=Measure.Kind.RENAME, moderator=moderator, clan=clan, former_name=former, reason=reason
        )
        _tell(clan_key(clan.pk), "clan_renamed", reason)


def _tell(side: str, kind: str, reason: str) -> None:
    """News belongs to a world, so this goes to them all. The name is looked up when it is read."""
    news = {"side_id": side, "kind": kind, "at": timezone.now(), "data": {"rival": side, "reason": reason}}
    shared = World.objects.filter(is_match=False, is_atlas=False)
    Event.objects.bulk_create(Event(world=world, **news) for world in shared)
