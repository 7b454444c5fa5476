"""One capture's message, from the broker to the last of 1,000 sockets."""

import asyncio
import time
from statistics import median

import uvloop

from . import Row, server, stock  # isort: skip  (server sets Django up)

from territory.games.hexes.masks import land_item
from territory.live.broadcast import publish
from territory.live.changes import announce
from territory.rules import hexes

from .clients import Client, connect_all, disconnect_all
from .shapes import CENTRE

SOCKETS = 1000
RUNS = 15


class Audience:
    def __init__(self):
        self.clients = [Client() for _ in range(SOCKETS)]
        for client in self.clients:
            client.hear = self.hear
        self.left, self.done = 0, asyncio.Event()

    def hear(self, message):
        if message.startswith(b'{"type":"change"'):
            self.left -= 1
            if not self.left:
                self.done.set()

    async def time(self, sending):
        await asyncio.sleep(0.2)
        self.left = SOCKETS
        self.done.clear()
        start = time.perf_counter()
        await sending
        await asyncio.wait_for(self.done.wait(), 60)
        return time.perf_counter() - start


async def compare(url, stock_url, world, side):
    ours, theirs = Audience(), Audience()
    await connect_all(ours.clients, url)
    await connect_all(theirs.clients, stock_url)
    for client in ours.clients:
        client.look(CENTRE, (5, 5))
    await asyncio.sleep(3)

    cell = hexes.cell_at(*CENTRE, 11)
    parcel = hexes.parcel_of(cell)
    item = land_item(side, hexes.masks_of(hexes.disk(cell, 8))[parcel])
    changed = {world.pk: {hexes.spell(parcel): {f"land:{side}": item}}}

    async def our_send(messages):
        publish(messages)

    timings = []
    for _ in range(RUNS):
        messages = await asyncio.to_thread(announce, changed, [])
        theirs_send = stock.layer.group_send("all", {"type": "say", "text": messages[0][1]["text"]})
        timings.append((await ours.time(our_send(messages)), await theirs.time(theirs_send)))
    disconnect_all(ours.clients + theirs.clients)
    return [median(column) for column in zip(*timings, strict=True)]


def rows():
    world, (player,) = server.new_world(), server.new_players(1)
    with server.serving() as stack, stock.serving() as stock_url:
        ours, theirs = uvloop.run(
            compare(f"{stack.ws_url}/ws/worlds/{world.slug}", stock_url, world, player.side)
        )
    yield Row("One capture seen by 1,000 sockets", ours, theirs, "the stock layer and consumer", faster=3)
