"""Every broadcast goes through `publish`."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction

from config.lib.broker import BROKER_ERRORS

from . import layer

# A group and a message for it.
Message = tuple[str, dict[str, Any]]

EVERYONE = "everyone"


def area_group(world_id: int, area: str) -> str:
    return f"area.{world_id}.{area}"


def side_group(world_id: int, side: str) -> str:
    return f"side.{world_id}.{side.replace(':', '.')}"


def match_group(world_id: int) -> str:
    return f"match.{world_id}"


def publish(messages: Sequence[Message]) -> None:
    """A message may be lost; each hub's audit finds that out from the database."""
    if messages:
        with suppress(*BROKER_ERRORS):
            layer.send(messages)


def publish_on_commit(group: str, **message: Any) -> None:
    transaction.on_commit(lambda: publish([(group, message)]))
