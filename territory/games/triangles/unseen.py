"""In practice a draft that was set by real positions is shown to nobody, and so nobody can cut it."""

from collections.abc import Sequence
from typing import cast

from django.dispatch import Signal

from clans.sides import side_key
from territory.games.turns import Turn
from territory.rules.cover import Cover
from territory.rules.triangles import Cut

from .stores import InMemory
from .table import TriangleTable

# Sent with `world_id` and players' `keys`. Its receiver answers with their covers.
covers_wanted = Signal()


def cuts_made(table: TriangleTable, turn: Turn, cuts: Sequence[Cut[int]]) -> Sequence[Cut[int]]:
    def unseen() -> list[int]:
        keys = {side_key(cut.draft.player): cut.draft for cut in cuts}
        ((_receiver, answer),) = covers_wanted.send(None, world_id=turn.world_id, keys=keys)
        covers = cast(dict[str, Cover], answer)
        return [draft.player for key, draft in keys.items() if covers[key].walked_near(draft.times[0])]

    if not (cuts and turn.settings.practice):
        return cuts
    spared = (
        turn.payload.get("unseen", ()) if isinstance(table.store, InMemory) else turn.recall("unseen", unseen)
    )
    return [cut for cut in cuts if cut.draft.player not in spared]
