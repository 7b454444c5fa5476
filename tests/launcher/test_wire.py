"""The sockets of a real Uvicorn, with an application that echoes."""

import asyncio
import socket
from contextlib import suppress

import pytest
import uvicorn
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from config import wire
from tests.support.sockets import CountingConnection


class Echo:
    def __init__(self):
        self.ended = asyncio.Event()

    async def __call__(self, scope, receive, send):
        await receive()
        if scope["path"] == "/closed":
            return await send({"type": "websocket.close", "code": 4403})
        await send({"type": "websocket.accept"})
        while (message := await receive())["type"] == "websocket.receive":
            text = message["bytes"].decode()
            assert text != "crash"
            if text == "leave":
                await send({"type": "websocket.close", "code": 4403})
            for _ in range(100 if text == "flood" else 1):
                await send({"type": "websocket.send", "text": text * 100_000 if text == "flood" else text})
        return self.ended.set()


@pytest.fixture
async def echo():
    application, listener = Echo(), socket.create_server(("127.0.0.1", 0))
    config = uvicorn.Config(application, ws=wire.Wire, lifespan="off", log_config=None, interface="asgi3")
    application.server, url = uvicorn.Server(config), f"ws://127.0.0.1:{listener.getsockname()[1]}"
    application.connect = lambda path="/", **options: connect(url + path, proxy=None, **options)
    serving = asyncio.create_task(application.server.serve([listener]))
    async with asyncio.timeout(60):
        yield application
    application.server.should_exit = True
    await serving


async def close_code(line):
    with suppress(ConnectionClosed):
        async for _message in line:
            pass
    return line.close_code


@pytest.mark.parametrize(
    ("length", "compression", "shrinks"),
    [(9000, "deflate", True), (900, "deflate", False), (9000, None, False)],
)
async def test_only_large_messages_are_compressed(echo, length, compression, shrinks):
    async with echo.connect(create_connection=CountingConnection, compression=compression) as line:
        for _ in range(2):  # the second must not lean on the first
            line.received = 0
            await line.send("x" * length)
            assert await line.recv() == "x" * length
        assert (line.received < length) == shrinks


async def test_fragments_and_a_burst_arrive_whole_and_in_order(echo):
    async with echo.connect() as line:
        await line.send(["ру", "", "чей"])
        for number in range(200):
            await line.send(str(number))
        assert [await line.recv() for _ in range(201)] == ["ручей", *map(str, range(200))]
        await (await line.ping())
    await echo.ended.wait()


@pytest.mark.parametrize(
    ("text", "code"),
    [("leave", 4403), ("crash", 1011), ("x" * (wire.MAX_MESSAGE_BYTES + 1), 1009), ("flood", 1013)],
    ids=["turned away", "a fault", "too large", "far behind"],
)
async def test_a_socket_is_closed_with_its_reason(echo, text, code):
    async with echo.connect(compression=None if text == "flood" else "deflate") as line:
        await line.send(text)
        assert await close_code(line) == code


async def test_a_burst_that_inflates_past_the_limit_is_refused(echo):
    async with echo.connect() as line:
        for _ in range(20):
            line.protocol.send_text(b"x" * 1_000_000)
        line.transport.write(b"".join(line.protocol.data_to_send()))
        assert await close_code(line) == 1009


async def test_a_refused_handshake_is_a_403(echo):
    with pytest.raises(InvalidStatus, match="403"):
        await echo.connect("/closed")


async def test_a_silent_socket_is_kept_only_while_it_answers_pings(echo):
    async with echo.connect(ping_interval=None) as line:
        (served,) = echo.server.server_state.connections
        for _ in range(3):
            served._mind_silence()
            served._mind_silence()
            while served._silences:
                await asyncio.sleep(0.01)
        assert not echo.ended.is_set()
        for _ in range(3):
            served._mind_silence()
        await echo.ended.wait()
        await line.wait_closed()


async def test_a_server_that_stops_asks_its_sockets_to_come_back(echo):
    async with echo.connect() as line:
        echo.server.should_exit = True
        assert await close_code(line) == 1012
