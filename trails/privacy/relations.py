"""Which rows point at a player. They are found from the models, so a new table needs no entry here."""

from typing import Any

from django.apps import apps
from django.db.models import ForeignKey, QuerySet

from players.models import Player


def keys_to_players() -> "list[ForeignKey[Any, Any]]":
    return [
        field
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.local_fields
        if isinstance(field, ForeignKey) and field.related_model is Player
    ]


def rows_of(key: "ForeignKey[Any, Any]", player_id: int) -> QuerySet[Any]:
    return key.model._base_manager.filter(**{key.attname: player_id})
