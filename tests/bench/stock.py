"""The baseline for sockets: Channels' stock consumer and layer, and one empty Celery task per fix."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import orjson
from asgiref.sync import async_to_sync, sync_to_async
from celery import Celery
from channels.generic.websocket import AsyncWebsocketConsumer
from channels_redis.core import RedisChannelLayer

from tests.support.stack import free_port, wait_for

REDIS_URL = os.environ["REDIS_URL"]
QUEUE = "stock"

app = Celery("stock", broker=REDIS_URL.replace("unix://", "redis+socket://"), set_as_current=False)
app.conf.update(task_default_queue=QUEUE, task_ignore_result=True, worker_enable_remote_control=False)

# redis-py's default time-out would drop this layer's idle connections.
LAYER = {"hosts": [{"address": REDIS_URL, "socket_timeout": None}], "prefix": "stock"}
layer = RedisChannelLayer(**LAYER)


@app.task(name="answer")
def answer(channel, message):
    ack = orjson.dumps({"type": "ack", "id": orjson.loads(message)["id"]})
    async_to_sync(layer.send)(channel, {"type": "say", "text": ack.decode()})


class Consumer(AsyncWebsocketConsumer):
    groups = ("all",)

    async def receive(self, text_data=None, bytes_data=None):
        await sync_to_async(answer.delay)(self.channel_name, text_data)

    async def say(self, message):
        await self.send(message["text"])


def application():
    from django.conf import settings

    settings.configure(
        CHANNEL_LAYERS={"default": {"BACKEND": "channels_redis.core.RedisChannelLayer", "CONFIG": LAYER}}
    )
    return Consumer.as_asgi()


@contextmanager
def serving():
    """The URL of a web process with a worker behind it."""
    port = free_port()
    web = f"uvicorn {__name__}:application --factory --port {port} --lifespan off"
    web += " --ws-per-message-deflate false"
    worker = f"celery --quiet -A {__name__} worker --pool solo --without-gossip --without-mingle"
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    with ExitStack() as stack:
        for command in web, worker:
            process = subprocess.Popen(
                [sys.executable, "-m", *command.split()],
                env=env,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
        wait_for(lambda: _listens(port), 60, "the stock server")
        yield f"ws://127.0.0.1:{port}/"


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
