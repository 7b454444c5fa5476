"""What other parts can hear of play."""

from django.dispatch import Signal

# `turns`: a batch's commands with their notices and transfers. Sent inside its transaction and under its
# locks, so a receiver does little, and leaves the rest to a chore.
turns_played = Signal()
