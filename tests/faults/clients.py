"""A player as a careful client: it sends again until it is acknowledged, and keeps a live map."""

import asyncio
from collections import Counter
from contextlib import suppress

import httpx
import orjson
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.support.playing import moved

from .scripts import SCRIPTS, Move

PAUSE_SECONDS = 0.3
LEAN_PAUSE_SECONDS = 3
# 409 is a move that the rules refused, which is logged like any other.
ACKNOWLEDGED = {200, 202, 409}
TRY_AGAIN = {"unavailable", "backlog", "too_many_requests"}


class Client:
    """Has one WebSocket and one HTTP connection. `ledger` is what was acknowledged, in order."""

    def __init__(self, stack, player, token, game, corner, random):
        self.stack, self.player, self.game, self.corner = stack, player, game, corner
        self.script = SCRIPTS[game][0](random, corner)
        self.headers = {"Authorization": f"Bearer {token}"}
        self.ledger, self.setbacks = [], Counter()
        # By area: its version and its items.
        self.map = {}
        self.areas, self.changes = [], 0
        self.socket, self.replies = None, asyncio.Queue()

    @property
    def url(self):
        """As a balancer would choose, among the web hosts that are up."""
        return self.stack.urls[self.player % len(self.stack.urls)]

    async def play(self, until, lean):
        options = {"headers": self.headers, "timeout": self.stack.patience_s}
        async with httpx.AsyncClient(trust_env=False, verify=False, **options) as http:
            while not until():
                act = next(self.script)
                if isinstance(act, Move):
                    if lean and act.do == "aim":
                        continue
                    if lean and self.game == "triangles":
                        await asyncio.sleep(LEAN_PAUSE_SECONDS)
                    key = str(len(self.ledger))
                    await self._insist(self._move, http, act, key)
                    self.ledger.append((act.do, key))
                else:
                    await self._insist(self._send, act.fixes)
                    self.ledger += act.commands()

    async def watch(self):
        while True:
            with suppress(OSError, WebSocketException):
                async with connect(
                    f"{self.url.replace('http', 'ws', 1)}/ws/worlds/faults-{self.game}",
                    additional_headers=self.headers,
                    proxy=None,
                    ping_interval=self.stack.patience_s / 2,
                    ping_timeout=self.stack.patience_s,
                    close_timeout=1,
                ) as socket:
                    await socket.send(orjson.dumps({"type": "view", **self._view()}), text=True)
                    self.socket, self.replies = socket, asyncio.Queue()
                    async for text in socket:
                        self._hear(orjson.loads(text))
            self.socket = None
            self.replies.put_nowait({"type": "closed"})
            await asyncio.sleep(PAUSE_SECONDS)

    async def _insist(self, attempt, *arguments):
        while setback := await attempt(*arguments):
            self.setbacks[setback] += 1
            await asyncio.sleep(PAUSE_SECONDS)

    async def _move(self, http, move, key):
        lat, lng = move.place
        try:
            response = await http.post(
                f"{self.url}/api/v1/worlds/faults-{self.game}/moves",
                json={"do": move.do, "lat": lat, "lng": lng, "key": key},
            )
        except httpx.TransportError:
            return "no answer"
        if response.status_code in ACKNOWLEDGED:
            return None
        assert "Retry-After" in response.headers, (response.status_code, response.text)
        return response.json()["reason"]

    async def _send(self, fixes):
        while not self.socket:
            await asyncio.sleep(PAUSE_SECONDS)
        socket, replies = self.socket, self.replies
        with suppress(OSError, WebSocketException):
            await socket.send(orjson.dumps({"type": "fixes", "id": 1, "fixes": fixes}), text=True)
        reply = await replies.get()
        if reply["type"] == "closed":
            return "no answer"
        if reply["type"] == "error":
            return reply["reason"]
        assert set(reply["ignored"]) <= {"duplicate"}, reply
        if reply["ignored"]:
            self.setbacks["stored, but the answer was lost"] += 1
        return None

    def _view(self):
        reach = SCRIPTS[self.game][1]
        corners = *moved(self.corner, -reach, -reach), *moved(self.corner, reach, reach)
        return dict(zip(("south", "west", "north", "east"), corners, strict=True))

    def _hear(self, message):
        match message:
            case {"type": "view", "areas": areas}:
                self.areas = areas
            case {"type": "area", "area": area, "version": version, "items": items}:
                self.map[area] = [version, items]
            case {"type": "change", "area": area, "version": version, "items": items}:
                before, shown = self.map[area]
                assert version == before + 1, f"Area {area} went from version {before} to {version}"
                self.map[area] = [version, {key: item for key, item in (shown | items).items() if item}]
                self.changes += 1
            case {"type": "ack"}:
                self.replies.put_nowait(message)
            case {"type": "error"}:
                assert message["reason"] in TRY_AGAIN, message
                if message.get("id"):
                    self.replies.put_nowait(message)
