"""How an atlas grew, in the order in which its outings were made."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any

from django.utils.timezone import localtime

from config.lib import clock
from config.lib.sql import insert
from territory.games.hexes.masks import pack, runs, unpack
from territory.games.turns import Json, Turn
from territory.models import LandChange, Parcel, QueuedCommand, World
from territory.rules import hexes
from territory.rules.hexes import Masks
from territory.rules.hexes.holdings import holdings
from trails.outings.models import Outing

from .joining import count_joining
from .models import Ground


def note_ground(turns: Sequence[Turn], **_: Any) -> None:
    rows = [
        {"world_id": turn.world_id, "at": turn.payload["dated"], "parcel": parcel, "cells": pack(mask)}
        for turn in turns
        if "dated" in turn.payload
        for parcel, mask in turn.ground.items()
        if mask
    ]
    insert(Ground, rows)


def growth_of(atlas: World, player_id: int) -> Json:
    # Counted before the land is read: 0 means that the figures are final.
    pending = count_joining(atlas, player_id)
    pending += QueuedCommand.objects.filter(world=atlas, player_id=player_id).count()
    parcels = Parcel.objects.filter(world=atlas).values_list("parcel", "cells")
    land = {parcel: unpack(cells) for parcel, cells in parcels}
    cell_m2 = {parcel: hexes.cell_area(parcel) for parcel in land}

    def area(masks: Masks) -> float:
        return sum(mask.bit_count() * cell_m2[parcel] for parcel, mask in masks.items())

    own = Outing.objects.filter(world=atlas, player_id=player_id).order_by("started_at")
    outings = list(own.only("started_at", "ended_at", "metres"))
    years: dict[int, dict[str, float]] = defaultdict(lambda: {"outings": 0, "metres": 0, "gained_m2": 0})
    for outing in outings:
        year = years[localtime(outing.started_at).year]
        year["outings"] += 1
        year["metres"] += outing.metres

    steps, start = [], attrgetter("started_at")
    for time, gain in _firsts(atlas, land):
        at, key = clock.moment(time), None
        if (before := bisect_right(outings, at, key=start)) and at <= outings[before - 1].ended_at:
            at, key = outings[before - 1].started_at, outings[before - 1].pk
        years[number := localtime(at).year]["gained_m2"] += area(gain)
        cells = {hexes.spell(parcel): runs(mask) for parcel, mask in gain.items()}
        steps.append({"at": at, "year": number, "outing": key, "gained_m2": round(area(gain)), "land": cells})
    return {
        "world": atlas.slug,
        "pending": pending,
        "area_m2": round(area(land)),
        "largest_m2": round(max(map(area, holdings(land)), default=0)),
        "outings": len(outings),
        "metres": round(sum(outing.metres for outing in outings)),
        "years": [
            {"year": number, **{name: round(figure) for name, figure in years[number].items()}}
            for number in sorted(years)
        ],
        "steps": steps,
    }


def _firsts(atlas: World, land: Masks) -> Iterator[tuple[float, Masks]]:
    """Each time at which some of the land was first covered, and that land."""
    staked = Ground.objects.filter(world=atlas).order_by("at").values_list("at", "parcel", "cells")
    # An atlas can be played like any world, so trails and bases take land in it too.
    played = LandChange.objects.filter(world=atlas).exclude(kind="stake").exclude(after="").order_by("at")
    taken = [
        (at.timestamp(), hexes.parse(area), shape)
        for at, area, shape in played.values_list("at", "area", "shape")
    ]
    left = dict(land)
    for time, rows in groupby(merge(staked, taken, key=itemgetter(0)), itemgetter(0)):
        gain: Masks = {}
        for _time, parcel, cells in rows:
            if mask := unpack(cells) & left.get(parcel, 0):
                left[parcel] ^= mask
                gain[parcel] = gain.get(parcel, 0) | mask
        if gain:
            yield time, gain
