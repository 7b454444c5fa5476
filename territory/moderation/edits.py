"""A moderator's edit of the map: tried out, and then queued and logged."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from config.lib import clock
from config.lib.refusals import Refusal
from players.models import Player
from territory.games.base import Unlocked
from territory.games.turns import Json, Order, Refused, Turn
from territory.models import PlayedCommand, World
from territory.rules.blocks import block_at
from territory.shards.moves import refusal_of, wait_for
from territory.shards.queue import enqueue

from .commands import KIND, REFUSALS
from .editors import EDITORS
from .models import Edit
from .outlines import Outline

MAX_DAYS = 30
# A cleared trail says where somebody walked, and is kept no longer than their positions.
TRAIL_LIFE = timedelta(days=30)


@dataclass
class Proposal:
    """An edit that is not made yet. `target` is the edit to undo, or the one that drew the zone to remove."""

    world: World
    action: str
    outline: Outline | None = None
    to: str | None = None
    only: str | None = None
    piece: Any = None
    target: Edit | None = None
    player: Player | None = None
    days: int = MAX_DAYS


class Trial(NamedTuple):
    turn: Turn
    refusal: Refusal | None


def _needs(fact: Any, message: str) -> Any:
    if not fact:
        raise Refusal("required", message, status=400)
    return fact


def _order(proposal: Proposal, reason: str) -> Order:
    world, action, outline = proposal.world, proposal.action, proposal.outline
    editor = EDITORS[world.game]
    payload: Json = {"action": action, "reason": reason}
    if action == Edit.Action.ROLL_BACK:
        player = _needs(proposal.player, _("Choose a player."))
        return Order(KIND, {**payload, "player": player.pk, "days": proposal.days})
    if action == Edit.Action.UNDO:
        target = _needs(proposal.target, _("Choose an edit."))
        _needs(target.outcome, _("That edit has not been played."))
        return Order(KIND, {**payload, "undoes": target.command})
    if action == Edit.Action.UNPROTECT:
        zone = _needs(proposal.target, _("Choose a zone."))
        _needs(zone.action == Edit.Action.PROTECT, _("Choose a zone."))
        payload["zone"], outline = zone.command, Outline(zone.outline)
    else:
        _needs(action in editor.tools, _("This game has no such edit."))
        outline = _needs(outline, _("Draw an area."))
        payload["only"] = proposal.only
    if action == Edit.Action.GIVE:
        payload["to"] = _needs(proposal.to, _("Choose the side that gets the land."))
    return Order(
        KIND, payload | editor.select(world, action, outline, proposal.piece), block_at(*outline.centre)
    )


def _refusal(world: World, reason: str, details: Json) -> Refusal:
    sentences = {**REFUSALS, **EDITORS[world.game].refusals}
    return Refusal(reason, str(sentences[reason]) % details)


def try_out(proposal: Proposal) -> Trial:
    """Plays the edit on the world as it stands, and keeps nothing."""
    world, game = proposal.world, EDITORS[proposal.world.game].game
    turn = Turn(0, world.pk, None, "", KIND, _order(proposal, "").payload, clock.now(), world.settings, {})
    with transaction.atomic():
        try:
            game.play(game.open(world.pk, Unlocked()), turn)
        except Refused as refused:
            return Trial(turn, _refusal(world, refused.reason, refused.details))
        finally:
            transaction.set_rollback(True)
    return Trial(turn, None)


def make(proposal: Proposal, moderator: Player, reason: str) -> Edit:
    """Queues the edit and waits a moment for it. Its outcome is None if the queue is behind."""
    world, target = proposal.world, proposal.target
    order = _order(proposal, _needs(reason.strip(), _("Give a reason.")))
    with transaction.atomic():
        edit = Edit.objects.create(
            world=world,
            command=enqueue(world.pk, [order])[0],
            action=proposal.action,
            reason=order.payload["reason"],
            moderator=moderator,
            player=proposal.player if proposal.action == Edit.Action.ROLL_BACK else None,
            undoes=target if proposal.action == Edit.Action.UNDO else None,
            outline=proposal.outline.corners if proposal.outline else target and target.outline,
        )
    played = wait_for(edit.command)
    if played and played.result == PlayedCommand.Result.REFUSED:
        edit.delete()
        raise _refusal(world, played.reason, played.details or {})
    if failure := played and refusal_of(world, played):
        raise failure
    edit.refresh_from_db()
    return edit


def forget_old_trails() -> None:
    for edit in Edit.objects.filter(outcome__marks__has_key="trails", at__lt=timezone.now() - TRAIL_LIFE):
        del edit.outcome["marks"]["trails"]
        edit.save(update_fields=["outcome"])
