"""What other parts can hear of play."""

from django.dispatch import Signal

# `turns`: a batch's commands with their notices and transfers. Sent inside its transaction and under its
# locks, so a receiver does little, and leaves the rest to a chore.
turns_played = Signal()

# `world_id`, `player_id`, `since`: a moderator has taken back what the player did from that time on.
rolled_back = Signal()

# `world_id`, `at`, `growth`: an undo or a rollback has changed the past. Each item is a side, an hour, and
# the square metres that it gained then beyond what was recorded.
history_revised = Signal()
