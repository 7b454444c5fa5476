"""The rules with a world's limits and zones round them, and a sentence for each way in which they say no."""

from math import ceil, floor

from django.utils.translation import gettext_lazy as _

from territory.games import founding
from territory.games.turns import Json
from territory.rules.settings import Settings
from territory.rules.triangles import Limits, Move, Outcome, Refusal, judge
from territory.rules.triangles.limits import MAX_EDGE_M

from .table import TriangleTable

REFUSALS = {
    **founding.REFUSALS,
    "out_of_order": _("That move does not fit your draft now. The order is P1, P2, P3, then close."),
    "not_own_land": _("P1 must be on your own land."),
    "degenerate": _("That makes no triangle. Choose a point away from your other points and their line."),
    "occupied": _("That ground is taken already."),
    "crosses": _("An edge would cross or touch a rival's land."),
    "encloses": _("A rival's land would lie inside your triangle."),
    "too_far": _("You are %(measured_length)s from P1. Come within %(allowed_length)s of it to close."),
    "protected": _("That would touch a protected zone."),
    "too_polar": _("The game ends at %(allowed)d° of latitude."),
    "too_long": _("An edge would be %(measured_length)s long. The longest allowed is %(allowed_length)s."),
    "too_narrow": _("A corner would be only %(measured).1f° wide. It needs at least %(allowed)d°."),
    "too_fast": _(
        "That is %(measured_speed)s from your last point. The limit is %(allowed_speed)s, so wait a little."
    ),
}


def verdict_on(table: TriangleTable, move: Move[int], settings: Settings) -> Outcome[int] | Refusal:
    """Changes nothing, so a preview is the very test that the move will face."""
    limits = Limits(
        settings.max_edge_m or MAX_EDGE_M,
        settings.min_angle_deg or 0,
        settings.max_speed_kmh,
        settings.speed_window_s,
    )
    verdict = judge(table, move, limits)
    if isinstance(verdict, Outcome) and verdict.shape and table.zones_met(verdict.shape):
        return Refusal("protected", verdict.shape)
    return verdict


def details_of(refusal: Refusal) -> Json:
    """The figures for its sentence, rounded away from the limit so that they never read as equal to it."""
    measured, allowed = refusal.measured, refusal.allowed
    if measured is None or allowed is None:
        return {}
    return {
        "measured": ceil(measured) if measured > allowed else floor(measured * 10) / 10,
        "allowed": allowed,
    }
