"""All of a player's data, as a ZIP file."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import orjson
from django.db.models import ForeignKey, QuerySet
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header

from clans.models import Side
from clans.sides import side_key, usual_side
from config.lib.clock import moment
from config.lib.rates import spend
from players.models import Player
from territory.games.turns import Json
from territory.live.news import hides_place, shown_data
from territory.models import Event, World, side_of
from territory.models.commands import Command
from territory.rankings.exports import totals_of
from territory.worlds.land_export import land_of
from trails.atlas.models import OldRoute
from trails.logbook.gpx import walks_of
from trails.models import StoredFix
from trails.outings.kept import unpacked

from .relations import keys_to_players, rows_of

ZIP = "application/zip"
# For one player: (downloads, seconds).
DOWNLOADS = (10, 3600)
# A row is the player's if it points at them by one of these. Others say that they acted on somebody else.
OWN_KEYS = ("player", "user", "reporter", "organiser", "created_by")
# A report would give its author away, and the admin's log is about others.
WITHHELD = {("moderation.report", "player"), ("admin.logentry", "user")}
SECRETS = {"password", "digest", "code", "watch_code", "endpoint", "auth", "p256dh", "keys"}
# What moderators note for each other, and what an edit did to other sides.
MODERATORS_OWN = {"moderation.Report.verdict", "moderation.Edit.outcome"}
# An upload's file, while it waits to be read, and land in a game's own form.
UNREADABLE = "BinaryField"


def download(player: Player) -> HttpResponse:
    spend("downloads", player.pk, *DOWNLOADS)
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, parts in _files(player):
            with archive.open(name, "w") as file:
                file.writelines(parts)
    disposition = content_disposition_header(True, f"jintori-{player.username}.zip")
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return HttpResponse(packed.getvalue(), content_type=ZIP, headers=headers)


def _files(player: Player) -> Iterator[tuple[str, Iterable[bytes]]]:
    worlds = World.objects.open_to(player)
    sides = {world: side_of(world, player.pk) for world in worlds}
    told = {side_key(player.pk), *sides.values()}
    yield "README.txt", [render_to_string("privacy/export.txt").encode()]
    yield "account.json", [orjson.dumps(_account(player), option=orjson.OPT_INDENT_2)]
    yield "worlds.json", _array(worlds.values("id", "slug", "name", "game"))
    yield "news.json", _array(_news(Event.objects.filter(side_id__in=told, world__in=worlds), player))
    yield "totals.json", [orjson.dumps(totals_of(player), option=orjson.OPT_INDENT_2)]
    for world in worlds:
        if world.is_atlas or StoredFix.objects.filter(world=world, player=player).exists():
            yield f"{world.slug}/walks.gpx", map(str.encode, walks_of(world, player.pk))
        if (land := land_of(world, Side.objects.get(pk=sides[world])))["features"]:
            yield f"{world.slug}/land.geojson", [orjson.dumps(land)]
    if old := OldRoute.objects.filter(player=player).order_by("pk").values_list("points", flat=True):
        routes = ([(*point.place, moment(point.time)) for point in unpacked(points)] for points in old)
        yield "old-routes.json", _array(routes)
    for key in keys_to_players():
        label, rows = key.model._meta.label_lower, rows_of(key, player.pk)
        if key.name in OWN_KEYS and (label, key.name) not in WITHHELD and rows.exists():
            yield f"tables/{label}.json", _table(rows)


def _account(player: Player) -> Json:
    (row,) = _values(Player.objects.filter(pk=player.pk))
    sides = Side.objects.filter(key__in=[side_key(player.pk), usual_side(player.pk)])
    return {**row, "sides": list(sides.values())}


def _news(events: QuerySet[Event], player: Player) -> Iterator[Json]:
    for row in _values(events):
        hidden = hides_place(row["kind"], row["side_id"], row["data"], player.pk)
        row["data"] = shown_data(row["side_id"], row["data"])
        yield row | {"lat": None, "lng": None} if hidden else row


def _values(rows: QuerySet[Any]) -> Iterator[Json]:
    columns = [
        field.attname
        for field in rows.model._meta.concrete_fields
        if field.name not in SECRETS
        and str(field) not in MODERATORS_OWN
        and field.get_internal_type() != UNREADABLE
        and not (isinstance(field, ForeignKey) and field.related_model is Player)
    ]
    for row in rows.order_by("pk").values(*columns or ["pk"]).iterator():
        if issubclass(rows.model, Command):
            # A capture logs the doorsteps of whoever laid its route, who may be a clanmate.
            row["payload"].pop("doorsteps", None)
        yield row


def _table(rows: QuerySet[Any]) -> Iterator[bytes]:
    return _array(_values(rows))


def _array(rows: Iterable[Any]) -> Iterator[bytes]:
    """A JSON array with a row to a line, never whole in memory."""
    yield b"["
    for index, row in enumerate(rows):
        yield (b",\n" if index else b"\n") + orjson.dumps(row, default=str)
    yield b"\n]\n"
