"""Sockets that cost little, since they share the machine with the server."""

import asyncio

import orjson
from picows import WSListener, WSMsgType, ws_connect

from territory.rules.blocks import Box
from tests.support.playing import moved

# Half the width and height, in metres, of a phone's map at zoom 16 in the middle latitudes.
PHONE_VIEW = (310, 670)


class Client(WSListener):
    """`hear` is given each message's bytes."""

    def __init__(self, token=None):
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    async def connect(self, url):
        self.transport, _ = await ws_connect(
            lambda: self, url, extra_headers=self.headers, websocket_handshake_timeout=120
        )

    def on_ws_frame(self, transport, frame):
        if frame.msg_type in (WSMsgType.TEXT, WSMsgType.BINARY):
            self.hear(frame.get_payload_as_bytes())

    def hear(self, message):
        pass

    def send(self, kind, **fields):
        self.transport.send(WSMsgType.TEXT, orjson.dumps({"type": kind, **fields}))

    def look(self, place, half=PHONE_VIEW):
        self.send("view", **view_round(place, half)._asdict())


def view_round(place, half):
    return Box(*moved(place, -half[0], -half[1]), *moved(place, *half))


async def connect_all(clients, url):
    for first in range(0, len(clients), 50):
        await asyncio.gather(*(client.connect(url) for client in clients[first : first + 50]))


def disconnect_all(clients):
    for client in clients:
        client.transport.disconnect(graceful=False)
