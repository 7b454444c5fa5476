"""What the layers above need to hear of."""

from django.dispatch import Signal

# `player_id`: what the player may see or do has changed, so their open sockets must be checked again.
access_changed = Signal()
