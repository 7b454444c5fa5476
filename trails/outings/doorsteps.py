"""Keeping a player's doorsteps."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from random import SystemRandom

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from config.lib import clock
from config.lib.sql import query
from territory.models import Doorstep, World
from territory.rules import outings
from territory.rules.outings import Doors
from territory.rules.sphere import LatLng
from territory.rules.walking import Circle

from .models import Base, Outing

MOST = 50
UNUSED = timedelta(days=90)
RESTAKED = timedelta(days=7)

RANDOM = SystemRandom()


def doors_of(world: World, player_id: int) -> Doors:
    if not world.has_doorsteps:
        return Doors(RANDOM, in_force=False)
    bases = Base.objects.filter(Q(world=None) | Q(world=world), player_id=player_id)
    return Doors(
        RANDOM,
        [doorstep.as_seen_in(world.pk) for doorstep in Doorstep.objects.filter(player_id=player_id)],
        [outings.Base(*row) for row in bases.values_list("lat", "lng", "at")],
    )


def store_doors(player_id: int, doors: Doors) -> None:
    own = Doorstep.objects.filter(player_id=player_id)
    if doors.unmade:
        own.filter(key__in=doors.unmade).delete()
    if doors.made:
        now = timezone.now()
        Doorstep.objects.bulk_create(
            Doorstep(player_id=player_id, used_at=now, **door._asdict()) for door in doors.made
        )
        own.filter(pk__in=own.order_by("-used_at", "-pk").values("pk")[MOST:]).delete()


def note_use(keys: Collection[int]) -> None:
    if keys:
        Doorstep.objects.filter(key__in=keys).update(used_at=timezone.now())


@transaction.atomic
def mark(doorstep: Doorstep, private: bool) -> None:
    was_private, doorstep.private = doorstep.private, private
    if private:
        doorstep.shown_in = []
    doorstep.used_at = timezone.now()
    Doorstep.objects.filter(pk=doorstep.pk).update(
        private=private, shown_in=doorstep.shown_in, used_at=doorstep.used_at
    )
    if was_private and not private:
        _ask_for_stakes(doorstep, None)


@transaction.atomic
def note_founding(world: World, player_id: int, place: LatLng) -> None:
    """What was shown only in a private or a practice world stays hidden in all the others."""
    only_in = world if world.private or world.practice else None
    Base.objects.create(player_id=player_id, world=only_in, lat=place[0], lng=place[1], at=clock.now())
    # This runs under the shard's lock, so the usual case is kept from the ORM.
    query(
        """DELETE FROM outings_base WHERE id IN (SELECT id FROM outings_base
           WHERE player_id = %s AND world_id IS NOT DISTINCT FROM %s ORDER BY id DESC OFFSET %s)""",
        [player_id, only_in and only_in.pk, MOST],
    )
    if not any(one.holds(place) for one in Doorstep.objects.circles(world.pk, [player_id])[player_id]):
        return
    for doorstep in Doorstep.objects.hiding_in(world.pk).filter(player_id=player_id):
        if not doorstep.circle.holds(place):
            continue
        if only_in:
            Doorstep.objects.filter(pk=doorstep.pk).update(shown_in=[*doorstep.shown_in, world.pk])
            _ask_for_stakes(doorstep, world)
        else:
            mark(doorstep, private=False)


def _ask_for_stakes(doorstep: Doorstep, world: World | None) -> None:
    through = Outing.objects.filter(
        player_id=doorstep.player_id,
        ended_at__gte=timezone.now() - RESTAKED,
        doorsteps__contains=[doorstep.key],
        void="",
    )
    (through.filter(world=world) if world else through).update(restake=True)


def forget_bases_within(player_id: int, zone: Circle) -> None:
    bases: Iterable[Base] = Base.objects.filter(player_id=player_id)
    Base.objects.filter(pk__in=[base.pk for base in bases if zone.holds((base.lat, base.lng))]).delete()


def forget_unused() -> None:
    Doorstep.objects.filter(used_at__lt=timezone.now() - UNUSED).delete()
