"""Serves an ASGI application a WebSocket, through the sans-I/O protocol of `websockets`.

It is given to Uvicorn as its `ws` option. Uvicorn's own compresses every message or none, makes four system
calls for each exchange, and pings sockets that are busy. Here `send` never waits, and a message marked `more`
leaves with the next.
"""

import asyncio
import logging
from collections import deque
from typing import Any, cast
from urllib.parse import unquote

import uvicorn
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from .deflate import DEFLATE

logger = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 1 << 20
# A socket with this much unsent is closed. Its page comes back and gets a fresh map.
MAX_UNSENT_BYTES = 4 << 20
# Reading stops while the application has this many messages to take.
MAX_UNREAD = 4
# What has been read by then may inflate a thousandfold, so it is taken in slices, and only up to a limit.
SLICE_BYTES = 4096
MAX_UNREAD_BYTES = 8 << 20
# A socket that is silent for this long is pinged, and after as long again it is dropped.
SILENCE_S = 20

Message = dict[str, Any]
_DATA = Opcode.TEXT, Opcode.BINARY, Opcode.CONT


class Wire(asyncio.Protocol):
    def __init__(self, config: uvicorn.Config, server_state: Any, **_: Any) -> None:
        self._application, self._server = config.loaded_app, server_state
        self._loop = asyncio.get_running_loop()
        self._protocol = ServerProtocol(extensions=[DEFLATE], max_size=MAX_MESSAGE_BYTES, logger=logger)
        self._unread: deque[Message] = deque()
        self._unread_bytes = 0
        self._arrival: asyncio.Future[None] | None = None
        self._message = bytearray()
        self._silences = 0
        self._paused = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(MAX_UNSENT_BYTES)
        self._server.connections.add(self)
        self._timer = self._loop.call_later(SILENCE_S, self._mind_silence)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._server.connections.discard(self)
        self._protocol.receive_eof()
        self._hand_over({"type": "websocket.disconnect", "code": self._protocol.close_code})

    def data_received(self, data: bytes) -> None:
        self._silences = 0
        for start in range(0, len(data), SLICE_BYTES):
            self._protocol.receive_data(data[start : start + SLICE_BYTES])
            self._take_events()
            if self._unread_bytes > MAX_UNREAD_BYTES:
                self._protocol.fail(CloseCode.MESSAGE_TOO_BIG)
        self._flush()

    def pause_writing(self) -> None:
        self._close(CloseCode.TRY_AGAIN_LATER)

    def shutdown(self) -> None:
        """Called by Uvicorn."""
        self._close(CloseCode.SERVICE_RESTART)
        self._transport.close()

    def _take_events(self) -> None:
        for event in self._protocol.events_received():
            if isinstance(event, Request):
                self._open(event)
            elif isinstance(event, Frame) and event.opcode in _DATA:
                self._message += event.data
                if event.fin:
                    self._take_message()

    def _open(self, request: Request) -> None:
        self._response = self._protocol.accept(request)
        if self._response.status_code != 101:
            self._protocol.send_response(self._response)
            return
        path, _, query = request.path.partition("?")
        headers = request.headers.raw_items()
        scope = {
            "type": "websocket",
            "asgi": {"version": "3.0"},
            "scheme": "wss" if self._transport.get_extra_info("sslcontext") else "ws",
            "client": (self._transport.get_extra_info("peername") or ())[:2] or None,
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(name.lower().encode(), value.encode("latin-1")) for name, value in headers],
        }
        self._hand_over({"type": "websocket.connect"})
        task = self._loop.create_task(self._serve(scope))
        self._server.tasks.add(task)
        task.add_done_callback(self._server.tasks.discard)

    async def _serve(self, scope: Message) -> None:
        try:
            await self._application(scope, self._receive, self._send)
        except Exception:
            logger.exception("A socket failed")
        self._close(CloseCode.INTERNAL_ERROR)

    def _take_message(self) -> None:
        message, self._message = bytes(self._message), bytearray()
        if self._protocol.close_sent and not self._protocol.close_rcvd:
            return
        # Text is handed over as it came, since the JSON parser checks its encoding anyway.
        self._hand_over({"type": "websocket.receive", "bytes": message})
        self._unread_bytes += len(message)
        if len(self._unread) >= MAX_UNREAD and not self._paused:
            self._paused = True
            self._transport.pause_reading()

    def _hand_over(self, message: Message) -> None:
        self._unread.append(message)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def _receive(self) -> Message:
        if not self._unread:
            self._resume()
            self._arrival = self._loop.create_future()
            await self._arrival
        message = self._unread.popleft()
        self._unread_bytes -= len(message.get("bytes", b""))
        return message

    async def _send(self, message: Message) -> None:
        kind, state = message["type"], self._protocol.state
        if kind == "websocket.send" and state is State.OPEN:
            self._protocol.send_text(message["text"].encode())
        elif kind == "websocket.accept" and state is State.CONNECTING:
            self._protocol.send_response(self._response)
        elif kind == "websocket.close":
            self._close(message["code"])
        if not message.get("more"):
            self._flush()

    def _close(self, code: int) -> None:
        """If the other end does not close in turn, the socket is dropped as a silent one is."""
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code)
        elif self._protocol.state is State.CONNECTING and not self._protocol.close_expected():
            self._protocol.send_response(self._protocol.reject(403, ""))
        self._resume()
        self._flush()

    def _resume(self) -> None:
        if self._paused and not self._transport.is_closing():
            self._paused = False
            self._transport.resume_reading()

    def _flush(self) -> None:
        if (writes := self._protocol.data_to_send()) and not self._transport.is_closing():
            self._transport.write(b"".join(writes))
            if not writes[-1]:  # the protocol's sign for the end
                self._transport.close()

    def _mind_silence(self) -> None:
        self._silences = 0 if self._paused else self._silences + 1
        if self._silences > 2 or self._protocol.close_expected() or self._transport.is_closing():
            self._transport.abort()
            return
        if self._silences == 2 and self._protocol.state is State.OPEN:
            self._protocol.send_ping(b"")
            self._flush()
        self._timer = self._loop.call_later(SILENCE_S, self._mind_silence)
