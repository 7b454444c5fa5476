"""What happened to a player and their side, and how much of it they have yet to see."""

from django.db.models import BigIntegerField, Count, FloatField, Q, QuerySet, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from config.lib.sql import insert
from territory.games.turns import Json
from territory.live.news import audiences_of, worded
from territory.models import Event, World

from .models import Bookmark

PAGE_SIZE = 50
CUTS = ("trail_cut", "draft_cut")


def link_to(world: World, lat: float | None, lng: float | None) -> str:
    """The map, opened at a place if there is one."""
    zoom = 16 + world.resolution - 11
    return world.get_absolute_url() + ("" if lat is None else f"#{zoom}/{lat:.5f}/{lng:.5f}")


def _events(world: World, player_id: int) -> QuerySet[Event]:
    return Event.objects.filter(world=world, side_id__in=audiences_of(world, player_id))


def page_of(world: World, player_id: int, before: int | None = None, seen: int | None = None) -> Json:
    """The newest first. `away` sums up all that is unseen, on this page or beyond it."""
    events = _events(world, player_id)
    if seen is None:
        bookmark = Bookmark.objects.filter(world=world, player_id=player_id).first()
        seen = bookmark.event if bookmark else 0
    found = list((events.filter(pk__lt=before) if before else events).order_by("-pk")[: PAGE_SIZE + 1])
    area_m2 = Cast(Cast(KT("data__area_m2"), FloatField()), BigIntegerField())
    return {
        "away": events.filter(pk__gt=seen).aggregate(
            events=Count("pk"),
            gained_m2=Sum(area_m2, filter=Q(kind__in=["founded", "captured"]), default=0),
            lost_m2=Sum(area_m2, filter=Q(kind__in=["land_lost", "faded"]), default=0),
            cuts=Count("pk", filter=Q(kind__in=CUTS)),
        ),
        "entries": [
            entry | {"url": link_to(world, entry["lat"], entry["lng"]), "new": entry["id"] > seen}
            for entry in worded(found[:PAGE_SIZE], player_id)
        ],
        "before": found[PAGE_SIZE - 1].pk if len(found) > PAGE_SIZE else None,
    }


def mark_seen(world: World, player_id: int, up_to: int) -> None:
    """The bookmark moves forward only, and never past what has happened."""
    if newest := _events(world, player_id).filter(pk__lte=up_to).order_by("pk").last():
        insert(
            Bookmark,
            [{"world_id": world.pk, "player_id": player_id, "event": newest.pk}],
            "ON CONFLICT (player_id, world_id) DO UPDATE SET event = greatest(t.event, excluded.event)",
        )
