"""Each team's and each player's figures, as JSON and as a spreadsheet."""

import csv
from collections import Counter
from collections.abc import Sequence
from io import StringIO

from django.db.models import Count, Q, Sum
from django.utils.translation import gettext as _

from clans.sides import side_key
from territory.games.turns import Json
from territory.models import Entrant, Event, LandChange, Match

from .describing import teams_of

CUTS = ("cut_rival", "cut_draft")
NO_GAINS = {"gained_m2": 0, "taken_m2": 0, "captures": 0}
# A spreadsheet takes a cell that begins with one of these for a formula, in either width.
FORMULA = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def cuts_of(match: Match, entrants: Sequence[Entrant]) -> Counter[int]:
    """By the id of each place."""
    by_key = {side_key(entrant.player_id): entrant for entrant in entrants}
    told = [*by_key, *(team.side for team in match.teams.all())]
    news = Event.objects.filter(world_id=match.pk, side_id__in=told, kind__in=CUTS)
    return Counter(
        entrant.pk
        for side, member, at in news.values_list("side_id", "data__member", "at")
        if (entrant := by_key.get(member or side)) and at >= entrant.joined_at
    )


def results(match: Match) -> Json:
    entrants, teams = list(match.entrants.all()), match.teams.in_bulk()
    cuts, by_team, by_player = cuts_of(match, entrants), _gains(match, "after"), _gains(match, "player")
    won = LandChange.objects.filter(world_id=match.pk).exclude(kind="bases")
    lost = dict(won.values_list("before").annotate(Sum("area_m2")))

    def of_team(told: Json) -> Json:
        team, own = teams[told["id"]], [entrant for entrant in entrants if entrant.team_id == told["id"]]
        return {
            **told,
            **by_team.get(team.side, NO_GAINS),
            "lost_m2": round(lost.get(team.side, 0)),
            "metres": round(team.metres + sum(entrant.metres for entrant in own)),
            "cuts": team.cuts + sum(cuts[entrant.pk] for entrant in own),
        }

    def of_player(entrant: Entrant) -> Json:
        who = {"id": entrant.pk, "nickname": entrant.nickname, "team": entrant.team_id}
        gains = by_player.get(entrant.player_id, NO_GAINS)
        return {**who, **gains, "metres": round(entrant.metres), "cuts": cuts[entrant.pk]}

    return {
        "final": match.is_final,
        "teams": list(map(of_team, teams_of(match))),
        "players": list(map(of_player, entrants)),
    }


def _gains(match: Match, by: str) -> dict[str | int, Json]:
    gains = LandChange.objects.filter(world_id=match.pk).exclude(kind="bases").exclude(after="")
    rows = gains.values_list(by).annotate(
        gained=Sum("area_m2"),
        taken=Sum("area_m2", filter=~Q(before=""), default=0.0),
        captures=Count("command", distinct=True),
    )
    return {
        who: {"gained_m2": round(gained), "taken_m2": round(taken), "captures": captures}
        for who, gained, taken, captures in rows
    }


def spreadsheet(match: Match) -> bytes:
    """Teams by rank, each followed by its players."""
    columns = {
        "rank": _("Rank"),
        "name": _("Team"),
        "nickname": _("Player"),
        "area_m2": _("Land (m²)"),
        "gained_m2": _("Gained (m²)"),
        "taken_m2": _("Taken from rivals (m²)"),
        "lost_m2": _("Lost (m²)"),
        "captures": _("Captures"),
        "cuts": _("Cuts"),
        "metres": _("Distance (m)"),
    }
    figures, writer = results(match), csv.writer(text := StringIO())
    writer.writerow(columns.values())
    for team in sorted(figures["teams"], key=lambda team: team["rank"]):
        own = [one | {"name": team["name"]} for one in figures["players"] if one["team"] == team["id"]]
        writer.writerows([_as_text(row.get(name, "")) for name in columns] for row in (team, *own))
    # Without the mark at its start, Excel reads UTF-8 as the computer's old code page.
    return text.getvalue().encode("utf-8-sig")


def _as_text(value: str | int) -> str | int:
    """Where a semicolon parts the columns, what follows one in a name begins a cell too."""
    if isinstance(value, int):
        return value
    parts = value.split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(FORMULA) else part for part in parts)
