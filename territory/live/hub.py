"""A web process's one subscriber. It hears each broadcast once, however many of its sockets want it."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import partial
from typing import Any

from channels.db import database_sync_to_async

from config.lib import clock
from config.lib.broker import BROKER_ERRORS

from .audience import ReadCovers
from .broadcast import EVERYONE, area_group
from .layer import Subscriber
from .rooms import Listener, Room
from .snapshots import Place, read_snapshots, stored_versions

logger = logging.getLogger(__name__)

AUDIT_SECONDS = 3
# Delayed trails grow this often.
REVIEW_SECONDS = 5

in_thread = partial(database_sync_to_async, thread_sensitive=False)


async def keep_doing(work: Callable[[], Awaitable[None]], pause: float = 0) -> None:
    """Runs `work` for ever. It outlives an outage of the database or the broker."""
    while True:
        try:
            await work()
        except Exception:
            logger.warning("%s failed and will be tried again", work.__qualname__, exc_info=True)
            await asyncio.sleep(1)
        if pause:
            await asyncio.sleep(pause)


class Hub:
    def __init__(self, on_recheck: Callable[[int], None], read_covers: ReadCovers) -> None:
        self._subscriber = Subscriber()
        self._on_recheck = on_recheck
        self._rooms: dict[str, Room] = {}
        self._circles: dict[str, set[Listener]] = {}
        self._subscribed: set[str] = set()
        self._unsettled: set[str] = {EVERYONE}
        self._work = asyncio.Event()
        self._work.set()
        self._read_covers = read_covers
        self._asking: set[Room] = set()
        self._asked = asyncio.Event()
        self._review_at = 0.0

    async def run(self) -> None:
        try:
            await asyncio.gather(
                keep_doing(self._receive),
                keep_doing(self._settle),
                keep_doing(self._review),
                keep_doing(self._audit, AUDIT_SECONDS),
            )
        finally:
            await self._subscriber.close()

    def watch(self, listener: Listener, places: Collection[Place]) -> None:
        """The listener is sent all that it may see of each area, and then every change to that."""
        for place in places:
            group = area_group(place.world_id, place.area)
            if group not in self._rooms:
                self._rooms[group] = Room(place, self._ask_for_covers)
                self._unsettle(group)
            self._rooms[group].enter(listener)

    def unwatch(self, listener: Listener, places: Collection[Place]) -> None:
        for place in places:
            group = area_group(place.world_id, place.area)
            self._rooms[group].leave(listener)
            if not self._rooms[group].audiences:
                del self._rooms[group]
                self._unsettle(group)

    def join(self, listener: Listener, groups: Collection[str]) -> None:
        """The listener is sent whatever is relayed to these groups."""
        for group in groups:
            self._circles.setdefault(group, set()).add(listener)
            self._unsettle(group)

    def leave(self, listener: Listener, groups: Collection[str]) -> None:
        for group in groups:
            self._circles[group].discard(listener)
            if not self._circles[group]:
                del self._circles[group]
                self._unsettle(group)

    def _unsettle(self, group: str) -> None:
        self._unsettled.add(group)
        self._work.set()

    def _ask_for_covers(self, room: Room) -> None:
        self._asking.add(room)
        self._asked.set()

    def _reload(self, group: str) -> None:
        self._rooms[group].version = None
        self._unsettle(group)

    async def _receive(self) -> None:
        self._hear(await self._subscriber.receive())

    def _hear(self, message: dict[str, Any]) -> None:
        group = message["group"]
        match message["type"]:
            case "change" if group in self._rooms:
                self._rooms[group].change(message["text"])
                if self._rooms[group].version is None:
                    self._unsettle(group)
            case "relay":
                for listener in self._circles.get(group, ()):
                    if listener.player_id != message.get("skip"):
                        listener.say(message["text"])
            case "restyle":
                for name, room in self._rooms.items():
                    if message["side"] in room.sides:
                        self._reload(name)
            case "cover":
                for room in self._rooms.values():
                    room.doubt(message["keys"])
            case "recheck":
                self._on_recheck(message["player_id"])

    async def _settle(self) -> None:
        """Brings subscriptions in line with what sockets want, then fills the rooms that await a snapshot."""
        await self._work.wait()
        self._work.clear()
        groups, self._unsettled = self._unsettled, set()
        # Without the broker the map still fills, and the audit keeps it fresh and asks again.
        with suppress(*BROKER_ERRORS):
            for group in groups:
                await self._subscribe(group)
        rooms = {group: self._rooms[group] for group in groups if group in self._rooms}
        empty = {group: room for group, room in rooms.items() if room.version is None}
        if empty:
            snapshots = await in_thread(read_snapshots)([room.place for room in empty.values()])
            for group, room in empty.items():
                room.fill(snapshots[room.place])
                if room.version is None:
                    self._unsettle(group)

    async def _review(self) -> None:
        """Reads the covers that rooms ask for, and now and then all that are in use."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._asked.wait(), self._review_at - time.monotonic())
        self._asked.clear()
        rooms, self._asking, now = self._asking, set(), None
        if time.monotonic() >= self._review_at:
            self._review_at, now = time.monotonic() + REVIEW_SECONDS, clock.now()
            rooms.update(self._rooms.values())
        wanted = {room: room.take_wanted(everything=now is not None) for room in rooms}
        by_world: dict[int, set[str]] = defaultdict(set)
        for room, keys in wanted.items():
            by_world[room.place.world_id] |= keys
        covers = {
            id_: await in_thread(self._read_covers)(id_, keys) for id_, keys in by_world.items() if keys
        }
        for count, (room, keys) in enumerate(wanted.items(), 1):
            room.review({key: covers[room.place.world_id][key] for key in keys}, now)
            if count % 20 == 0:
                await asyncio.sleep(0)  # so that fixes do not wait for a whole round

    async def _subscribe(self, group: str) -> None:
        wanted = group == EVERYONE or group in self._rooms or group in self._circles
        if wanted and group not in self._subscribed:
            await self._subscriber.join(group)
            self._subscribed.add(group)
        elif not wanted and group in self._subscribed:
            self._subscribed.discard(group)
            await self._subscriber.leave(group)

    async def _audit(self) -> None:
        """Finds what no later message would reveal: a last change that was stored but never heard."""
        for group in {EVERYONE, *self._rooms, *self._circles} ^ self._subscribed:
            self._unsettle(group)
        if not self._rooms:
            return
        versions = await in_thread(stored_versions)([room.place for room in self._rooms.values()])
        await asyncio.sleep(0.5)  # for messages that are on their way
        for group, room in self._rooms.items():
            if room.version is None or room.version < versions.get(room.place, 0):
                self._reload(group)
