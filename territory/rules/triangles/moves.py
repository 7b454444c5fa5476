"""The moves. Judging only reads the board, so a preview is the very test that the move will face."""

from collections.abc import Sequence

from .board import Board, Claim, Draft, Player, View
from .limits import Limits
from .outcomes import CANCELS, NEEDS, Cut, Move, Outcome, Refusal
from .plane import Point, Shape, edges, is_degenerate, metres, wrap
from .predicates import covers, meets

CLOSE_WITHIN_M = 30


def play(board: Board[Player], move: Move[Player], limits: Limits | None = None) -> Outcome[Player] | Refusal:
    verdict = judge(board, move, limits)
    if isinstance(verdict, Outcome):
        apply(board, verdict)
    return verdict


def judge(board: View[Player], move: Move[Player], limits: Limits | None = None) -> Outcome[Player] | Refusal:
    """What the move would do. Every world passes its limits; only the referee has none."""
    if move.action in CANCELS:
        return _cancel(_draft_of(board, move), CANCELS[move.action])
    if move.at is None:
        raise ValueError(f"The move {move.action} needs a point.")
    if limits and (refusal := limits.check_point(move.at)):
        return refusal
    if move.action == "found":
        return _found(board, move.side, move.at)

    draft: Draft[Player] = _draft_of(board, move)
    if len(draft.points) != NEEDS[move.action]:
        return Refusal("out_of_order")
    closing = move.action == "close"
    shape = draft.points if closing else (*draft.points, move.at)
    if limits and (refusal := limits.check_shape(shape) or limits.check_speed(draft, move.at, move.time)):
        return refusal
    if closing:
        return _close(board, draft, move.at)
    grown = Draft(move.player, move.side, shape, (*draft.times, move.time))
    return _extend(board, grown) if draft.points else _begin(board, grown)


def apply(board: Board[Player], outcome: Outcome[Player]) -> None:
    """Write an outcome to the board that it was judged on, unchanged since."""
    if outcome.dropped:
        board.drop_claims(outcome.dropped)
    if outcome.claims:
        board.add_claim(outcome.side, outcome.shape)
    if outcome.draft is not None:
        board.set_draft(outcome.draft)
    for cut in outcome.cuts:
        board.set_draft(cut.draft)


def home_at(point: Point) -> Shape:
    """The triangle of a founding, about as small as GPS can resolve."""
    x, y = point
    return (x, y + 300), (wrap(x - 300), y - 150), (wrap(x + 300), y - 150)


def _draft_of(board: View[Player], move: Move[Player]) -> Draft[Player]:
    return board.draft(move.player) or Draft(move.player, move.side)


def _land_met(board: View[Player], shape: Shape) -> tuple[Claim, ...]:
    return tuple(claim for claim in board.claims_near(shape) if meets(shape, claim.corners))


def _cancel(draft: Draft[Player], kept: int) -> Outcome[Player] | Refusal:
    if len(draft.points) <= kept:
        return Refusal("out_of_order")
    return Outcome(draft.side, draft=draft.cut_to(kept))


def _found(board: View[Player], side: str, at: Point) -> Outcome[Player] | Refusal:
    home = home_at(at)
    if land := _land_met(board, home):
        return Refusal("occupied", home, land)
    return Outcome(side, home, claims=True)


def _begin(board: View[Player], draft: Draft[Player]) -> Outcome[Player] | Refusal:
    shape = draft.points
    if any(claim.side == draft.side and meets(shape, claim.corners) for claim in board.claims_near(shape)):
        return Outcome(draft.side, shape, draft)
    return Refusal("not_own_land", shape)


def _extend(board: View[Player], draft: Draft[Player]) -> Outcome[Player] | Refusal:
    """Judge a draft that has just been given its P2 or P3."""
    shape = draft.points
    if is_degenerate(shape) if len(shape) == 3 else shape[0] == shape[1]:
        return Refusal("degenerate", shape)
    rivals = [c for c in board.claims_near(shape) if c.side != draft.side and meets(shape, c.corners)]
    if any(meets(shape[-1:], claim.corners) for claim in rivals):
        return Refusal("occupied", shape, tuple(rivals))
    if rivals:
        return _blocked(shape, rivals)
    return Outcome(draft.side, shape, draft, _cuts(board, draft))


def _close(board: View[Player], draft: Draft[Player], at: Point) -> Outcome[Player] | Refusal:
    shape = draft.points
    if (distance := metres(at, shape[0])) > CLOSE_WITHIN_M:
        return Refusal("too_far", shape, measured=distance, allowed=CLOSE_WITHIN_M)
    land = _land_met(board, shape)
    if rivals := [claim for claim in land if claim.side != draft.side]:
        return _blocked(shape, rivals)
    dropped = tuple(claim for claim in land if covers(shape, claim.corners))
    return Outcome(draft.side, shape, draft.cut_to(0), claims=True, dropped=dropped)


def _blocked(shape: Shape, rivals: Sequence[Claim]) -> Refusal:
    """Rival land that meets a shape but none of its edges lies inside it."""
    crosses = any(meets(edge, claim.corners) for claim in rivals for edge in edges(shape))
    return Refusal("crosses" if crosses else "encloses", shape, tuple(rivals))


def _cuts(board: View[Player], draft: Draft[Player]) -> tuple[Cut[Player], ...]:
    blades = edges(draft.points)[1:] or [draft.points]
    cuts = []
    for other in board.drafts_near(draft.points):
        if other.side == draft.side:
            continue
        for number, edge in enumerate(edges(other.points)):
            if any(meets(blade, edge) for blade in blades):
                cuts.append(Cut(other.cut_to(2), "p3") if number else Cut(other.cut_to(1), "p2"))
                break
    return tuple(sorted(cuts, key=lambda cut: cut.draft.player))
