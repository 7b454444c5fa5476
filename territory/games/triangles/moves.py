"""A player's commands.

All but the cancels have `at`, a point. With `time` the player was there then, and not when the command came.
"""

from shapely import LineString
from shapely.ops import nearest_points

from clans.sides import side_key
from territory.games.founding import check_cool_down
from territory.games.turns import Refused, Turn
from territory.rules.cover import roughly
from territory.rules.sphere import LatLng
from territory.rules.triangles import ACTIONS, Cut, Move, Refusal, Shape, lat_lng, point_at
from territory.rules.triangles.plane import unwrap, wrap

from .game import TRIANGLES
from .judging import details_of, verdict_on
from .outlines import centre_of
from .places import area_of
from .table import TriangleTable


@TRIANGLES.plays(*ACTIONS)
def play_move(table: TriangleTable, turn: Turn) -> None:
    assert turn.player_id is not None
    if turn.kind == "found":
        check_cool_down(turn)
    at = tuple(turn.payload["at"]) if "at" in turn.payload else None
    move = Move(turn.player_id, turn.side, turn.kind, at, turn.payload.get("time", turn.at))
    outcome = verdict_on(table, move, turn.settings)
    if isinstance(outcome, Refusal):
        raise Refused(outcome.reason, **details_of(outcome))

    if outcome.claims:
        _claim(table, turn, outcome.shape)
    if outcome.draft is not None:
        table.set_draft(outcome.draft)
        turn.player_state["drafter"] = turn.player_id  # for those who are given the state alone
    for cut in outcome.cuts:
        _cut(table, turn, cut, outcome.shape)


def _claim(table: TriangleTable, turn: Turn, corners: Shape) -> None:
    founding, place = turn.kind == "found", centre_of(corners)
    gained = table.add_triangle(turn.side, corners, swallow=True)
    if founding:
        turn.player_state["founded_at"] = turn.at
    turn.tell(turn.side, "founded" if founding else "captured", place, how=turn.kind, area_m2=round(gained))
    turn.flash(area_of(corners), "capture", turn.side, place, 0)


def _cut(table: TriangleTable, turn: Turn, cut: Cut[int], drawn: Shape) -> None:
    victim, before = cut.draft, table.draft(cut.draft.player)
    assert before
    assert turn.player_id is not None
    table.set_draft(victim)
    place = roughly(_crossing(before.points, drawn))
    turn.tell(side_key(victim.player), "draft_cut", place, rival=turn.side, lost=cut.lost.upper())
    turn.tell(side_key(turn.player_id), "cut_draft", place, rival=victim.side)
    turn.flash_cut(area_of([point_at(*place)]), victim.side, place)


def _crossing(draft: Shape, drawn: Shape) -> LatLng:
    """Where their edges meet. A corner would tell the other player where its owner stood."""
    laid = unwrap([*draft, *drawn])
    lines = (LineString([*part, part[0]]) for part in (laid[: len(draft)], laid[len(draft) :]))
    spot = nearest_points(*lines)[0]
    return lat_lng((wrap(round(spot.x)), round(spot.y)))
