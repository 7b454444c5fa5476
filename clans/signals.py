"""Changes of side, which the layers above turn into commands.

Each is sent inside the transaction that changes the membership, with the rows of the players concerned
locked, so that it takes one place among those players' own commands.
"""

from django.dispatch import Signal

joined = Signal()  # player_id, clan_id
left = Signal()  # player_id, clan_id, and why: left_clan, expelled or disbanded
disbanded = Signal()  # clan_id, after `left` for each member

# `key`: a side's name or colour has changed. Sent after the commit; no command comes of it.
side_changed = Signal()
