"""Every broadcast goes through `publish`."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

from config.lib.broker import BROKER_ERRORS, broker

# A Channels group and a message for it.
Message = tuple[str, dict[str, Any]]

EVERYONE = "everyone"


def area_group(world_id: int, area: str) -> str:
    return f"area.{world_id}.{area}"


def side_group(world_id: int, side: str) -> str:
    return f"side.{world_id}.{side.replace(':', '.')}"


def match_group(world_id: int) -> str:
    return f"match.{world_id}"


def publish(messages: Sequence[Message]) -> None:
    """Sends to Channels groups in one round trip, where the layer's `group_send` makes one a message.

    A message may be lost; each hub's audit finds that out from the database.
    """
    if not messages:
        return
    layer = get_channel_layer()
    with suppress(*BROKER_ERRORS), broker().pipeline(transaction=False) as pipeline:
        for group, message in messages:
            pipeline.publish(f"asgi__group__{group}", layer.serialize({**message, "group": group}))
        pipeline.execute()


def publish_on_commit(group: str, **message: Any) -> None:
    transaction.on_commit(lambda: publish([(group, message)]))
