"""Foreign keys for the tables that play writes.

They have no constraint and no index of their own: a constraint would lock the world's and the player's row
for every step, and each table has the composite index that its queries need.
"""

from typing import Any

from django.db import models


def loose_key(to: Any, on_delete: Any = models.CASCADE, **options: Any) -> Any:
    return models.ForeignKey(to, on_delete, db_constraint=False, db_index=False, related_name="+", **options)
