"""What has happened at a place."""

from itertools import groupby, islice
from operator import attrgetter

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from config.lib.times import moment
from players.models import Player
from territory.games.turns import Json
from territory.live.changes import describe_sides
from territory.models import World
from territory.rules.sphere import LatLng

from .editors import EDITORS
from .models import Edit
from .showing import title_of

MAX_LINES = 50

# By kind of command.
KINDS: dict[str, StrOrPromise] = {
    "found": _("Founded"),
    "steps": _("Captured"),
    "walk": _("Captured"),
    "home": _("Captured"),
    "stake": _("Staked"),
    "close": _("Triangle closed"),
    "join": _("Joined a clan"),
    "leave": _("Left a clan"),
    "release": _("Given up"),
    "fade": _("Faded"),
    "end_season": _("The season ended"),
}


def history_of(world: World, place: LatLng) -> list[Json]:
    """A line for each command, newest first."""
    by_command = groupby(EDITORS[world.game].history(world, place), attrgetter("command"))
    lines = [list(changes) for _command, changes in islice(by_command, MAX_LINES)]
    sides = describe_sides({side for line in lines for one in line for side in (one.before, one.after)})
    players = Player.objects.in_bulk({line[0].player_id for line in lines})
    edits = Edit.objects.select_related("moderator", "player").in_bulk(
        {line[0].command for line in lines}, field_name="command"
    )
    found = []
    for line in lines:
        change, edit = line[0], edits.get(line[0].command)
        author = edit.moderator if edit else players.get(change.player_id)
        found.append(
            {
                "at": moment(change.at),
                "title": title_of(edit) if edit else KINDS.get(change.kind, change.kind),
                "before": sides.get(max(one.before for one in line)),
                "after": sides.get(max(one.after for one in line)),
                "by": str(author or ""),
                "by_url": author and reverse("admin:moderation_player", args=[author.pk]),
                "edit_url": edit and reverse("admin:moderation_edit_change", args=[edit.pk]),
                "reason": edit and edit.reason,
            }
        )
    return found
