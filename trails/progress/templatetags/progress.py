"""A clan's week, for its members' pages."""

from django import template

from config.lib.units import unit_metres
from trails.progress.goals import week_of_clan

register = template.Library()
register.simple_tag(week_of_clan)


@register.filter
def typed_distance(metres: float | None) -> str:
    """As a number field holds it: in the player's units, with a point in every language."""
    return f"{round(metres / unit_metres(), 1):g}" if metres else ""
