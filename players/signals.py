"""What the layers above need to hear of."""

from django.db import transaction
from django.dispatch import Signal

# `player_id`: what the player may see or do has changed, so their open sockets must be checked again.
access_changed = Signal()


def announce_access(player_id: int) -> None:
    """Sends `access_changed` once the change is committed, so that whoever checks again sees it."""
    transaction.on_commit(lambda: access_changed.send(None, player_id=player_id), robust=True)
