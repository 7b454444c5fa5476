"""Gives doorsteps to those who played before there were any, at the ends of the walks that are still stored."""

from collections import defaultdict
from random import SystemRandom
from typing import Any

import shapely
from django.db import migrations
from django.utils import timezone

from config.lib.sql import query
from territory.games import GAMES
from territory.rules.outings import Base, Doors

MOST = 50

ENDS_OF_WALKS = """
SELECT player_id, lat, lng FROM (
    SELECT player_id, lat, lng, time, time - lag(time) OVER walk AS before, lead(time) OVER walk - time AS after
    FROM trails_storedfix WHERE verdict = 'played' WINDOW walk AS (PARTITION BY player_id, world_id ORDER BY time)
) fixes
WHERE (before <= interval '15 minutes') IS NOT TRUE OR (after <= interval '15 minutes') IS NOT TRUE
ORDER BY time DESC
"""


def note_bases(apps: Any, schema_editor: Any) -> None:
    """The log is short, so a base is taken to lie in the middle of what its founding gained."""
    players = set(
        apps.get_model("players", "Player").objects.filter(is_active=True).values_list("pk", flat=True)
    )
    changes = apps.get_model("territory", "LandChange").objects.filter(kind="found").exclude(after="")
    model, foundings = apps.get_model("outings", "Base"), defaultdict(list)
    for change in changes.select_related("world").iterator():
        if change.player_id in players:
            foundings[change.command].append(change)
    for parts in foundings.values():
        world, lots = parts[0].world, GAMES[parts[0].world.game].lots
        shape = shapely.union_all([lots.outline(part.area, bytes(part.shape)) for part in parts])
        # One that is cut at the antimeridian has its middle on the far side of the globe.
        spot = shape.centroid if shape.bounds[2] - shape.bounds[0] < 180 else shape.representative_point()
        only_in = world if world.private or world.practice else None
        model.objects.create(
            player_id=parts[0].player_id, world=only_in, lat=spot.y, lng=spot.x, at=parts[0].at.timestamp()
        )


def make_doorsteps(apps: Any, schema_editor: Any) -> None:
    doors: dict[int, Doors] = defaultdict(lambda: Doors(SystemRandom()))
    for base in apps.get_model("outings", "Base").objects.filter(world=None):
        doors[base.player_id].bases.append(Base(base.lat, base.lng, base.at))
    for player_id, lat, lng in query(ENDS_OF_WALKS):
        own = doors[player_id]
        if len(own.made) < MOST and (door := own.draw((lat, lng))):
            own.keep(door)
    players = set(apps.get_model("players", "Player").objects.values_list("pk", flat=True))
    model = apps.get_model("territory", "Doorstep")
    model.objects.bulk_create(
        model(player_id=player_id, used_at=timezone.now(), **door._asdict())
        for player_id in players & set(doors)
        for door in doors[player_id].made
    )


class Migration(migrations.Migration):
    dependencies = [("outings", "0001_initial"), ("trails", "0002_outings"), ("territory", "0003_outings")]

    operations = [
        migrations.RunPython(note_bases, migrations.RunPython.noop),
        migrations.RunPython(make_doorsteps, migrations.RunPython.noop),
    ]
