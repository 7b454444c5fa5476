"""Triangles, drafts and zones as the history and the live map name them."""

import struct
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple

from django.utils.crypto import salted_hmac

from clans.sides import side_key
from territory.games.turns import Json
from territory.rules.triangles import Claim, Draft, Point, Shape

from .places import area_of, area_of_draft

_CORNERS = struct.Struct("<6i")


class Zone(NamedTuple):
    """Protected ground: an outline, then its holes."""

    key: str
    rings: tuple[Shape, ...]


class Shown(NamedTuple):
    area: str
    key: str
    item: Json


def shape_of(points: Iterable[Sequence[int]]) -> Shape:
    """A shape from JSON."""
    return tuple((x, y) for x, y in points)


def zone_of(key: str, rings: Iterable[Iterable[Sequence[int]]]) -> Zone:
    return Zone(key, tuple(map(shape_of, rings)))


def listed(points: Iterable[Point]) -> list[list[int]]:
    return [list(point) for point in points]


def paired(numbers: Sequence[int]) -> Shape:
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def pack(corners: Shape) -> bytes:
    """A triangle as the `shape` of a transfer."""
    return _CORNERS.pack(*chain(*sorted(corners)))


def unpack(stored: bytes | memoryview) -> Shape:
    return paired(_CORNERS.unpack(stored))


def number_of(corners: Shape) -> int:
    """No two triangles of a world have the same corners, so these name it, live and in replay."""
    return int.from_bytes(blake2b(pack(corners), digest_size=8).digest()) >> 1


def claim_of(side: str, corners: Shape) -> Claim:
    return Claim(number_of(corners), side, tuple(sorted(corners)))


def show_claim(claim: Claim) -> Shown:
    item = {"kind": "triangle", "side": claim.side, "points": listed(claim.corners)}
    return Shown(area_of(claim.corners), f"triangle:{claim.id:x}", item)


def show_draft(draft: Draft[int]) -> Shown:
    """Its key tells nobody which member of a clan is there, nor that two drafts were the same member's."""
    secret = salted_hmac("draft", f"{draft.player} {draft.times[0]:.6f}", algorithm="sha256").hexdigest()
    laid = {
        "by": side_key(draft.player),
        "tapped": None,
        "marks": listed(draft.points),
        "times": list(draft.times),
    }
    item = {"kind": "draft", "side": draft.side, "laid": [laid]}
    return Shown(area_of_draft(draft.points), f"draft:{secret[:16]}", item)


def show_zone(zone: Zone) -> Shown:
    outline, *holes = map(listed, zone.rings)
    item = {"kind": "zone", "side": None, "points": outline, "holes": holes}
    return Shown(area_of(zone.rings[0]), zone.key, item)
