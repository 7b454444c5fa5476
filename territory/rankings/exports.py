"""A player's totals, for the download of their data."""

from clans.sides import side_key
from players.models import Player
from territory.games.turns import Json

from .models import ALL_TIME, Distance, Growth


def totals_of(player: Player) -> Json:
    side = side_key(player.pk)
    weeks = Distance.objects.filter(side=side).exclude(since=ALL_TIME).order_by("world", "since")
    hours = Growth.objects.filter(side=side).order_by("world", "hour")
    return {
        "distances": [
            {"world": slug, "week": since.isoformat(), "metres": round(metres)}
            for slug, since, metres in weeks.values_list("world__slug", "since", "metres")
        ],
        "land_changes": [
            {"world": slug, "hour": hour.isoformat(), "area_m2": round(area_m2)}
            for slug, hour, area_m2 in hours.values_list("world__slug", "hour", "area_m2")
        ],
    }
