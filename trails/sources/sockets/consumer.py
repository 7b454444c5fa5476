"""One socket."""

import asyncio
import re
import secrets
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import orjson
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

from clans.sides import side_key
from config.lib.errors import unavailable
from config.lib.rates import address_of, spend
from config.lib.refusals import Refusal
from territory.bots.calling import call_bots
from territory.games import GAMES
from territory.games.turns import Json
from territory.live.audience import viewer_of
from territory.live.broadcast import match_group, side_group
from territory.live.hub import in_thread
from territory.live.snapshots import Place
from territory.rules.blocks import Box
from trails.intake.fixes import number, read_fixes
from trails.intake.taking import Delivery

from .admission import Admission, admit, is_foreign, request_of
from .outbox import Send
from .shared import SharedParts

MAX_FIXES = 500
# (sockets, seconds): opened by one player, or by the visitors at one address.
BY_PLAYER = (120, 60)
BY_VISITORS = (1200, 60)
MESSAGES_A_SECOND = 30
MESSAGES_AT_ONCE = 300
# An estimate of a gain costs as much as fifty fixes, so in a crowd each page asks less often.
ESTIMATES_A_SECOND = 10
USUAL_ESTIMATE_S = 10

# After a restart everybody connects at once. They queue here, and leave the other threads to play.
ADMISSION_THREADS = ThreadPoolExecutor(2, "door")

FORBIDDEN = 4403
TRY_AGAIN = 1013


Receive = Callable[[], Awaitable[Any]]


async def map_socket(scope: Any, receive: Receive, send: Send) -> None:
    """A plain ASGI application. A Channels consumer makes tasks and a trip to a thread for every message."""
    await MapSocket(scope, send).serve(receive)


async def no_such_socket(scope: Any, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close", "code": FORBIDDEN})


class MapSocket:
    admission: Admission

    def __init__(self, scope: Any, send: Send) -> None:
        self.scope, self._send = scope, send
        self.request = request_of(scope)

    async def serve(self, receive: Receive) -> None:
        translation.activate(translation.get_language_from_request(self.request))
        await receive()
        if is_foreign(self.request):
            return await self._close(FORBIDDEN)
        await self._send({"type": "websocket.accept"})
        self.shared = SharedParts.get()
        try:
            self.admission = await in_thread(self._admit, executor=ADMISSION_THREADS)(counted=True)
        except Refusal as refusal:
            self._turn_away(refusal)
            while (await receive())["type"] == "websocket.receive":
                pass
            return None

        self.viewer = viewer_of(*self.admission)
        self.places: set[Place] = set()
        self.view: Box | None = None
        self.circles: set[str] = set()
        self.closing = False
        self.source = _source_of(self.request)
        self.doubt = asyncio.Event()
        self.allowance, self.counted_at = float(MESSAGES_AT_ONCE), time.monotonic()
        self.shared.sockets.add(self)
        self._join_circles()
        chores = [self._keep_checking(), *([self._call_bots()] if self.admission.world.practice else [])]
        tasks = list(map(asyncio.create_task, chores))
        try:
            while (message := await receive())["type"] == "websocket.receive":
                if not self.closing:
                    await self._hear(message.get("text") or message.get("bytes") or "")
        finally:
            for task in tasks:
                task.cancel()
            self.shared.sockets.discard(self)
            self._hear_nothing()

    @property
    def player_id(self) -> int | None:
        return self.admission.player_id

    def say(self, text: str) -> None:
        self.shared.outbox.add(self._send, text)

    def recheck(self) -> None:
        self.doubt.set()

    async def _hear(self, data: str | bytes) -> None:
        message: Json = {}
        try:
            message = _object_in(data)
            self._spend_allowance()
            match message.get("type"):
                case "fixes":
                    await self._take_fixes(message)
                case "view":
                    self._look(message)
                case "ping":
                    self._reply("pong")
                case _:
                    raise Refusal(
                        "invalid", _("A message is a JSON object whose type is view, fixes or ping.")
                    )
        except Refusal as refusal:
            self._reply("error", id=_id_of(message), **refusal.as_json())

    async def _take_fixes(self, message: Json) -> None:
        if self.player_id is None:
            raise Refusal("not_authenticated", _("Log in to play."))
        fixes = read_fixes(message, MAX_FIXES, self.source)
        receipt = await self.shared.batcher.deliver(Delivery(self.admission.world, self.player_id, fixes))
        self._reply("ack", id=_id_of(message), ignored=receipt.ignored, riding=receipt.riding)

    def _look(self, message: Json) -> None:
        south, west = number(message, "south", -90, 90), number(message, "west", -36_000, 36_000)
        self.view = Box(
            south, west, number(message, "north", south, 90), number(message, "east", west, 36_000)
        )
        world = self.admission.world
        areas = GAMES[world.game].areas_in(world, self.view)
        pause = len(self.shared.sockets) // ESTIMATES_A_SECOND
        advice = {"estimate_every_s": pause} if pause > USUAL_ESTIMATE_S else {}
        self._reply("view", live=areas is not None, areas=areas or [], **advice)
        places = {Place(world.game, world.pk, area) for area in areas or ()}
        self.shared.hub.unwatch(self, self.places - places)
        self.shared.hub.watch(self, places - self.places)
        self.places = places

    def _spend_allowance(self) -> None:
        now = time.monotonic()
        self.allowance = min(MESSAGES_AT_ONCE, self.allowance + (now - self.counted_at) * MESSAGES_A_SECOND)
        self.counted_at = now
        if self.allowance < 1:
            raise Refusal("too_many_requests", _("That is too many messages at once."), retry_after=1)
        self.allowance -= 1

    def _admit(self, counted: bool = False) -> Admission:
        try:
            admission = admit(self.request, self.scope["url_route"]["kwargs"]["slug"])
        except (OperationalError, InterfaceError):
            raise unavailable() from None
        if counted and admission.player_id:
            spend("sockets", admission.player_id, *BY_PLAYER)
        elif counted:
            spend("visitor-sockets", address_of(self.request), *BY_VISITORS)
        return admission

    async def _keep_checking(self) -> None:
        while not self.closing:
            await self.doubt.wait()
            self.doubt.clear()
            try:
                admission = await in_thread(self._admit, executor=ADMISSION_THREADS)()
                if admission.player_id != self.player_id:
                    raise Refusal("not_authenticated", _("You have been logged out."))
            except Refusal as refusal:
                self._hear_nothing()
                self._turn_away(refusal)
            else:
                if admission.side != self.admission.side:
                    self._reply("news")
                self.admission = admission
                self._join_circles()
                if (viewer := viewer_of(*admission)) != self.viewer:
                    self.shared.hub.unwatch(self, self.places)
                    self.viewer = viewer
                    self.shared.hub.watch(self, self.places)

    def _join_circles(self) -> None:
        world, player_id, side = self.admission
        circles = (
            {side_group(world.pk, key) for key in (side, side_key(player_id))}
            if player_id and side
            else set()
        )
        if world.is_match:
            circles.add(match_group(world.pk))
        self.shared.hub.leave(self, self.circles - circles)
        self.shared.hub.join(self, circles - self.circles)
        self.circles = circles

    def _hear_nothing(self) -> None:
        self.shared.hub.unwatch(self, self.places)
        self.shared.hub.leave(self, self.circles)
        self.places, self.circles = set(), set()

    async def _call_bots(self) -> None:
        while True:
            await asyncio.sleep(1)
            if self.view and self.places:
                await in_thread(call_bots)(self.admission.world.pk, self.view)

    def _reply(self, kind: str, **fields: Any) -> None:
        self.say(orjson.dumps({"type": kind, **fields}).decode())

    def _turn_away(self, refusal: Refusal) -> None:
        self.closing = True
        self._reply("error", **refusal.as_json())
        self.shared.outbox.add(self._send, TRY_AGAIN if refusal.retry_after else FORBIDDEN)

    async def _close(self, code: int) -> None:
        await self._send({"type": "websocket.close", "code": code})


def _source_of(request: HttpRequest) -> str:
    """Each page is a source of its own, so two draw no line between each other. It may outlive a socket."""
    named = request.GET.get("page", "")
    return f"page:{named if re.fullmatch('[0-9a-f]{6}', named) else secrets.token_hex(3)}"


def _object_in(data: str | bytes) -> Json:
    try:
        sent = orjson.loads(data)
    except orjson.JSONDecodeError:
        return {}
    return sent if isinstance(sent, dict) else {}


def _id_of(message: Json) -> int | str | None:
    sent = message.get("id")
    return sent if isinstance(sent, int | str) else None
