"""What a process's sockets have yet to be sent. One task writes it, each socket's run of messages at once."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any

Send = Callable[[Any], Awaitable[None]]


class Outbox:
    def __init__(self) -> None:
        self._unsent: dict[Send, list[str | int]] = defaultdict(list)
        self._filled = asyncio.Event()

    def add(self, send: Send, text_or_close_code: str | int) -> None:
        if not self._unsent:
            self._filled.set()
        self._unsent[send].append(text_or_close_code)

    async def write(self) -> None:
        """No socket can hold up the others, since sending does not wait. See `config.wire`."""
        await self._filled.wait()
        self._filled.clear()
        unsent, self._unsent = self._unsent, defaultdict(list)
        for send, messages in unsent.items():
            for count, one in enumerate(messages, 1):
                if isinstance(one, int):
                    await send({"type": "websocket.close", "code": one})
                    break
                await send({"type": "websocket.send", "text": one, "more": count < len(messages)})
