"""The faults. Each touches only the stack that it is given, and returns once the harm is done."""

import errno
import os
import shutil
import signal
import struct
import subprocess
import time
from contextlib import suppress

import psycopg
import pytest
from redis import Redis, RedisError

from territory.shards.waking import SPARE_QUEUE
from tests.support.stack import wait_for

from .checks import ask
from .servers import DISK_BYTES, WEBS, WORKERS

TASKS_DOUBLED = 20
FULL_SECONDS = 5
SET_BACK_SECONDS = 3600


def _broker(stack):
    broker = Redis.from_url(stack.redis_url, socket_timeout=120)

    def answers():
        with suppress(RedisError):
            return broker.ping()

    wait_for(answers, 120, "the broker")
    return broker


def kill_worker(stack, random):
    stack.kill(f"play-{random.randrange(WORKERS)}")


def kill_web(stack, random):
    stack.kill(f"web-{random.randrange(WEBS)}")


def kill_chores(stack, random):
    stack.kill(random.choice(["bulk", "chores", "clock"]))


def flush_broker(stack, random):
    with _broker(stack) as broker:
        broker.flushall()


def restart_broker(stack, random):
    stack.kill("valkey")


def restart_postgres(stack, random):
    """By a fast shutdown, or by one of two kinds of crash, after which it recovers from its journal."""
    stack.kill("postgres", random.choice([signal.SIGINT, signal.SIGQUIT, signal.SIGKILL]))


def deliver_twice(stack, random):
    """Repeats the next tasks that anybody sends. A shard's goes to any worker, so that two race for it."""
    doubled = set()
    with _broker(stack) as broker, broker.monitor() as monitor:
        while len(doubled) < TASKS_DOUBLED:
            verb, _, rest = monitor.next_command()["command"].partition(" ")
            queue, _, task = rest.partition(" ")
            if verb == "LPUSH" and task not in doubled:
                doubled.add(task)
                broker.lpush(SPARE_QUEUE if queue.startswith("shard.") else queue, task)


def change_plan(stack, random):
    stack.shell("from tests.faults.setting import *; renumber_shards()")


def _resize(stack, size):
    return not subprocess.run(["mount", "-o", f"remount,size={size}", stack.disk]).returncode


def fill_disk(stack, random):
    """The server's own tmpfs, which holds its database, logs and temporary files."""
    ballast = stack.disk / "ballast"
    wait_for(lambda: _resize(stack, shutil.disk_usage(stack.disk).used + (1 << 20)), what="a smaller disk")
    deadline = time.monotonic() + FULL_SECONDS
    with ballast.open("wb", buffering=0) as file:
        while time.monotonic() < deadline:  # Whatever the server frees is taken too.
            with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
                file.writelines(iter(lambda: bytes(4096), None))
            time.sleep(0.05)
    ballast.unlink()
    assert _resize(stack, DISK_BYTES)


def _number(stack, sql):
    def answer():
        with suppress(psycopg.OperationalError):
            return ask(stack, sql)

    return wait_for(answer, 120, "the database")[0][0]


def _lag_by(stack, seconds):
    with stack.setback.open("r+b") as file:
        file.write(struct.pack("l", seconds))


def set_clock_back(stack, random):
    """By an hour, until play and the recurring tasks have shown that they go on. Then it leaps forward."""
    _lag_by(stack, SET_BACK_SECONDS)
    # Only the clock's task repaints, and only a change that was played an hour ago has so early a time.
    early = f"FROM overview_stalearea WHERE at < to_timestamp({time.time() - SET_BACK_SECONDS / 2})"
    try:
        first = wait_for(lambda: _number(stack, f"SELECT min(id) {early}"), 60, "play to go on", 0.1)
        gone = f"SELECT count(*) = 0 {early} AND id = {first}"
        wait_for(lambda: _number(stack, gone), 600, "the tiles to be painted", 0.3)
    finally:
        _lag_by(stack, 0)


def lose_web_host(stack, random):
    number = random.randrange(len(stack.web_hosts))
    stack.web_hosts.pop(number).vanish()
    del stack.urls[number]


def lose_worker_host(stack, random):
    stack.worker_hosts.pop(random.randrange(len(stack.worker_hosts))).vanish()


KINDS = [
    kill_worker,
    kill_worker,
    kill_web,
    kill_chores,
    flush_broker,
    restart_broker,
    restart_postgres,
    deliver_twice,
    change_plan,
]
ALL_KINDS = [*KINDS, fill_disk, set_clock_back]
OF_HOSTS = [lose_web_host, lose_worker_host]


def schedule(random, kinds, rounds):
    """Every kind in each round, in an order of the seed's."""
    return [fault for _ in range(rounds) for fault in random.sample(kinds, len(kinds))]
