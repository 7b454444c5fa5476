"""Free ground that a capture wins in the veil from which its outing set out. It waits for the outing's end.

Only then is it known whether the outing was long. If so the stake's stand-ins take its place, and the true
way shapes no land. If not, the stake hands it over.
"""

from territory.games.turns import Json, Turn
from territory.rules import hexes
from territory.rules.hexes import Masks
from territory.rules.outings.veils import VEIL_M


def lower(turn: Turn, note: Json) -> None:
    if turn.settings.stake == "neutral":
        note.setdefault("veil", turn.payload["veil"])
        # An outing that is over keeps its veil only in case a late fix reopens it.
        for other in list(turn.player_state.get("outing", ())):
            if other.pop("staked", False):
                other.pop("veil", None)
                if len(other) == 1:
                    turn.player_state["outing"].remove(other)


def lift(turn: Turn) -> None:
    for note in turn.player_state.get("outing", ()):
        note.pop("veil", None)


def put_off(note: Json, free: Masks) -> Masks:
    """Those of the free cells of a capture that lie in the veil. The note remembers them."""
    lat, lng = note["veil"]
    if cells := hexes.doorsteps.within(free, (lat, lng), VEIL_M):
        waiting = hexes.grid.union([*_waiting(note).items(), *cells.items()])
        note["waiting"] = [[parcel, f"{mask:x}"] for parcel, mask in sorted(waiting.items())]
    return cells


def settle(turn: Turn, note: Json) -> Masks:
    """What the outing's stake hands over."""
    earned = {} if turn.payload.get("veiled") else _waiting(note)
    note.pop("waiting", None)
    if "veil" in note:
        note["staked"] = True
    return earned


def _waiting(note: Json) -> Masks:
    return {parcel: int(mask, 16) for parcel, mask in note.get("waiting", ())}
