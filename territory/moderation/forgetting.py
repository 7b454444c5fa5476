"""What moderation lets go of when a player is deleted. Reports and measures about them go by cascade."""

import re
from typing import Any

from django.db.models import QuerySet

from clans.sides import side_key
from players.models import Player
from territory.live.news import FROM_MODERATORS
from territory.models import Event, PlayedCommand, QueuedCommand

from .commands import KIND
from .models import Edit, Measure, Report

BLANK = "\N{HORIZONTAL ELLIPSIS}"


def player_deleted(instance: Player, **_: Any) -> None:
    forget(instance)


def names_of(player: Player) -> set[str]:
    former = Measure.objects.filter(player=player).exclude(former_name="")
    return {player.username, *former.values_list("former_name", flat=True)}


def forget(player: Player) -> None:
    """Blanks the player's names in what others typed, and drops their trails from the notes for undo."""
    texts: list[tuple[QuerySet[Any], str]] = [
        (Edit.objects.all(), "reason"),
        (Measure.objects.all(), "reason"),
        (Report.objects.all(), "note"),
        (Report.objects.all(), "verdict"),
        (Event.objects.filter(kind__in=FROM_MODERATORS), "data__reason"),
        (QueuedCommand.objects.filter(kind=KIND), "payload__reason"),
        (PlayedCommand.objects.filter(kind=KIND), "payload__reason"),
    ]
    for name in names_of(player):
        for rows, field in texts:
            # Only since they joined, or anybody could erase a word from the logs by taking it as a name.
            blank(rows.filter(at__gte=player.date_joined), field, name)
    for edit in Edit.objects.filter(outcome__marks__has_key="trails"):
        marks = edit.outcome["marks"]
        # A hex trail's note names its side second, and a draft's names its player first.
        kept = [note for note in marks["trails"] if note[0] != player.pk and note[1] != side_key(player.pk)]
        if kept != marks["trails"]:
            marks["trails"] = kept
            edit.save(update_fields=["outcome"])


def blank(rows: QuerySet[Any], field: str, name: str) -> None:
    pattern = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
    column, _, key = field.partition("__")
    for pk, value in rows.filter(**{f"{field}__icontains": name}).values_list("pk", column):
        blanked = {**value, key: pattern.sub(BLANK, value[key])} if key else pattern.sub(BLANK, value)
        rows.filter(pk=pk).update(**{column: blanked})
