"""Deleting an account.

It is closed at once: its name, its keys and its positions go, and commands give up its land. The empty row
stays until those are played. A chore then deletes it, which costs what the player had.

What is left has no index by player, so a slower chore looks for it once for many accounts. Their commands can
go only behind a checkpoint. A small world is given one at once, and a large one is left to its daily one.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import timedelta

from celery import current_app
from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import models, transaction
from django.db.models import Q
from django.utils import timezone

from clans import members
from clans.models import Clan, Invitation, JoinRequest
from clans.roles import membership_of
from clans.sides import clan_key, restyle, side_key
from config.lib.broker import BROKER_ERRORS
from players.models import Player
from territory.games import GAMES
from territory.games.turns import Order
from territory.matches.roster import leave_figures
from territory.models import Event, LandChange, PlayedCommand, PlayerState, QueuedCommand, Standing, World
from territory.moderation.forgetting import blank, forget, names_of
from territory.seasons.models import LastVisit, PastLand
from territory.shards.queue import enqueue, lock_senders
from territory.verify.checkpoints import checkpoint_now, checkpoint_of, is_quick_to_replay
from territory.worlds.changes import worlds_of
from territory.worlds.models import WorldInvitation
from trails.atlas.worlds import close_atlas, delete_closed
from trails.models import Erasure

from .relations import keys_to_players, rows_of

# No player's name has brackets.
NOBODY = "(deleted)"
# The daily checkpoint passes over a world that differs from its log.
WAIT_FOR_CHECKPOINT = timedelta(hours=26)


@transaction.atomic
def close_account(player: Player) -> None:
    membership = membership_of(player)
    members.depart(player)
    lock_senders([player.pk])
    members.depart(player)  # An officer may have accepted their request just before the lock.
    side = side_key(player.pk)
    for world_id in worlds_of(player.pk):
        enqueue(world_id, [Order("leave", {"for_good": True}), Order("release", {})], player.pk, side)

    for entrant in player.entries.select_related("match"):
        leave_figures(entrant.match, [entrant])
    close_atlas(player)
    forget(player)
    _clear_notes(player)
    _clear_admin_log(player)
    for key in keys_to_players():
        if key.remote_field.on_delete is models.CASCADE:
            rows_of(key, player.pk).delete()
    Player(pk=player.pk, username=f"(deleted {player.pk})", password="!", is_active=False).save()
    restyle(side, name=NOBODY)
    # A clan of one is often named after them.
    if membership and not Clan.objects.filter(pk=membership.clan_id).exists():
        restyle(clan_key(membership.clan_id), name=NOBODY)
    Erasure.objects.get_or_create(number=player.pk)
    transaction.on_commit(_wake)


def _wake() -> None:
    with suppress(*BROKER_ERRORS):
        current_app.send_task(
            "trails.privacy.tasks.remove_closed_accounts", countdown=1, expires=60, retry=False
        )


def _clear_notes(player: Player) -> None:
    for name in names_of(player):
        blank(Invitation.objects.all(), "note", name)
        blank(WorldInvitation.objects.all(), "note", name)
        blank(JoinRequest._base_manager.all(), "message", name)
        blank(Player.objects.all(), "suspension_reason", name)


def _clear_admin_log(player: Player) -> None:
    """Its lines name a player, by any name that they have had."""
    logged = LogEntry.objects.filter(content_type__model="player", object_id=str(player.pk))
    names = names_of(player) | set(logged.values_list("object_repr", flat=True))
    logged.delete()
    for name in names:
        of_a_clan = Q(content_type__model__in=["membership", "joinrequest", "entry"])
        LogEntry.objects.filter(
            of_a_clan, Q(object_repr=name) | Q(object_repr__startswith=f"{name}: ")
        ).delete()


@transaction.atomic
def remove_closed_accounts() -> None:
    """Those with nothing left to play."""
    playing = QueuedCommand.objects.filter(player_id=models.OuterRef("number"))
    there = Player.objects.filter(pk=models.OuterRef("number"))
    due = Erasure.objects.filter(models.Exists(there), ~models.Exists(playing))
    numbers = list(due.select_for_update(skip_locked=True).values_list("number", flat=True))
    if not numbers:
        return
    Player.objects.filter(pk__in=numbers).delete()
    sides = list(map(side_key, numbers))
    PlayerState.objects.filter(player_id__in=numbers).delete()
    Standing.objects.filter(side_id__in=sides, pieces=0).delete()
    Event.objects.filter(side_id__in=sides).delete()
    LandChange.objects.filter(player_id__in=numbers).update(player=None)


def finish_erasures() -> None:
    """Whatever a worker that dies leaves undone is taken up again."""
    remove_closed_accounts()
    removed = Erasure.objects.exclude(models.Exists(Player.objects.filter(pk=models.OuterRef("number"))))
    if numbers := list(removed.filter(last_commands__isnull=True).values_list("number", flat=True)):
        _erase_traces(numbers)
    _erase_commands(list(removed.filter(last_commands__isnull=False)))


def _erase_traces(numbers: Collection[int]) -> None:
    _end_logins(numbers)
    delete_closed()
    sides = list(map(side_key, numbers))
    Event.objects.filter(data__rival__in=sides).update(lat=None, lng=None)
    _forget_corners(sides)
    last = dict(_commands_of(numbers).values_list("world_id").annotate(models.Max("seq")))
    for world in World.objects.filter(pk__in=last):
        if is_quick_to_replay(world):
            checkpoint_now(world)
    Erasure.objects.filter(number__in=numbers).update(last_commands=last, searched_at=timezone.now())


def _erase_commands(erasures: Sequence[Erasure]) -> None:
    """Those that a checkpoint has passed."""
    waiting, late = defaultdict(list), timezone.now() - WAIT_FOR_CHECKPOINT
    for erasure in erasures:
        for world_id, seq in (erasure.last_commands or {}).items():
            waiting[int(world_id)].append((erasure, seq))
    left: dict[int, dict[int, int]] = {erasure.number: {} for erasure in erasures}
    for world in World.objects.filter(pk__in=waiting):
        reached = checkpoint_of(world)
        if any(seq > reached and erasure.searched_at < late for erasure, seq in waiting[world.pk]):
            reached = checkpoint_now(world)
        if passed := [erasure.number for erasure, seq in waiting[world.pk] if seq <= reached]:
            _commands_of(passed).filter(world=world, seq__lte=reached).delete()
        for erasure, seq in waiting[world.pk]:
            if seq > reached:
                left[erasure.number][world.pk] = seq
    for number, last in left.items():
        Erasure.objects.filter(number=number).update(last_commands=last)
    Erasure.objects.filter(last_commands={}).delete()


def _commands_of(numbers: Collection[int]) -> models.QuerySet[PlayedCommand]:
    """Also those that the game gave for their own land, such as fading: they say where it was."""
    return PlayedCommand.objects.filter(Q(player_id__in=numbers) | Q(side__in=list(map(side_key, numbers))))


def _forget_corners(sides: Collection[str]) -> None:
    """A triangle's corners are where its player stood, so no record stays of those that they held alone."""
    worlds = World.objects.filter(game__in=[name for name, game in GAMES.items() if game.drafting])
    own = Q(before="", after__in=sides) | Q(before__in=sides, after="")
    LandChange.objects.filter(own, world__in=worlds).delete()
    PastLand.objects.filter(season__world__in=worlds, side_id__in=sides).delete()
    LastVisit.objects.filter(side_id__in=sides).delete()


def _end_logins(numbers: Collection[int]) -> None:
    """A login holds the name that it was made with."""
    ids = set(map(str, numbers))
    theirs = [one.pk for one in Session.objects.iterator() if one.get_decoded().get(SESSION_KEY) in ids]
    Session.objects.filter(pk__in=theirs).delete()
