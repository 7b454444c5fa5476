"""Commands about a side as a whole: joining and leaving a clan, giving everything up, and old age."""

from clans.sides import side_key
from territory.games.turns import Turn
from territory.rules.triangles import lat_lng

from .game import TRIANGLES
from .leaving import take_back
from .table import TriangleTable


@TRIANGLES.plays("join")
def join(table: TriangleTable, turn: Turn) -> None:
    table.hand_over(turn.payload["from"], turn.side)


@TRIANGLES.plays("leave")
def leave(table: TriangleTable, turn: Turn) -> None:
    """The draft goes, since its P1 may stand on land that stays with the clan."""
    if "clan" in turn.payload:
        take_back(table, turn)
    if turn.player_id and (draft := table.draft(turn.player_id)):
        table.set_draft(draft.cut_to(0))


@TRIANGLES.plays("release")
def release(table: TriangleTable, turn: Turn) -> None:
    table.hand_over(turn.side, None)


@TRIANGLES.plays("cede")
def cede(table: TriangleTable, turn: Turn) -> None:
    TRIANGLES.lots.give_up(table, turn.side, [turn.payload["lot"]])


@TRIANGLES.plays("expire")
def expire(table: TriangleTable, turn: Turn) -> None:
    """Removes a draft whose newest point is too old."""
    draft, hours = table.draft(turn.payload["player"]), turn.settings.draft_hours
    if draft and hours and draft.times[-1] + hours * 3600 <= turn.at:
        table.set_draft(draft.cut_to(0))
        turn.tell(side_key(draft.player), "draft_expired", lat_lng(draft.points[0]), hours=hours)
