"""Why an outing gained nothing, or less than it went round, and what would work."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext_lazy as _

from config.lib.units import spell_distance, with_units
from territory.games import GAMES
from territory.games.turns import Json
from territory.models import World
from territory.rules.outings.route import JUMP, LEAST_M, WALKED
from territory.rules.walking.fixes import QUIET, RIDING

SENTENCES = {
    "too_short": _(
        "That was less than %(metres_length)s of walking, which is no outing. Go a little further."
    ),
    "taken_back": _("A moderator has taken back what this outing gained."),
    "past_season": _("This outing belongs to a season whose standings are already final."),
    "no_triangle": _("In this world land is won by triangles. Set three points and return to the first."),
    "trails_only": _("In this world only a trail takes land. Found a base, leave it and come back to it."),
    "doorstep": _(
        "This outing stayed in your doorstep, where nothing is claimed so that your door stays hidden. "
        "Go further than %(doorstep_length)s, or mark the place as not private."
    ),
    "cut": _("A rival cut your trail, so only what you walked after that counted."),
    "left_open": _("Your loop was larger than this world allows, so it was left open. Run a smaller one."),
    "rival": _(
        "Some of the ground is a rival's, and an outing takes only free ground. "
        "To take theirs, leave your own land, go round it and come back."
    ),
    "protected": _("Some of the ground is protected, by a newcomer's shield or by a moderator."),
    "already_yours": _("All that you went round is already yours. Try a street that you have not run yet."),
    "open_trail": _("Your trail is still open. Come back to your land to take what it encloses."),
    "open_ends": _(
        "You finished %(metres_length)s from your start, too far to close the loop. "
        "Finish within %(closing_length)s of it."
    ),
    "ride": _("For %(metres_length)s you moved faster than anybody runs. A ride closes no loop."),
    "jump": _("For %(metres_length)s there were no positions, too far to bridge. Keep the screen on."),
    "quiet_zone": _(
        "Your way through a quiet zone was %(metres_length)s long. At most %(longest)s is bridged."
    ),
}
_GAPS = {WALKED: "open_ends", RIDING: "ride", JUMP: "jump", QUIET: "quiet_zone"}


def reason(name: str, **values: float) -> Json:
    words = with_units({"doorstep": 500, "closing": 300} | values) | {"longest": spell_distance(1000)}
    return {"reason": name, "message": str(SENTENCES[name]) % words}


def too_short() -> Json:
    return reason("too_short", metres=LEAST_M)


def shortfalls(world: World, outcome: Json, gap: Any) -> Iterator[Json]:
    """What kept a stake from taking more, the weightiest first."""
    for name in "cut", "left_open", "rival", "protected":
        if outcome.get(name):
            yield reason(name)
    if gap and not outcome.get("pockets") and GAMES[world.game].stakes(world):
        yield reason(_GAPS[gap[0]], metres=round(gap[1]))


def why_nothing(world: World, void: str, outcome: Json, gap: Any) -> Json:
    """`outcome` is empty if no part of the route lay outside doorsteps."""
    if void:
        return reason(void)
    if not GAMES[world.game].stakes(world):
        return reason(GAMES[world.game].unstaked)
    if any(outcome.get(name) for name in ("cut", "left_open", "rival", "protected")):
        return next(shortfalls(world, outcome, gap))
    if outcome.get("trail"):
        return reason("open_trail")
    return reason("already_yours" if outcome.get("own") else "doorstep")
