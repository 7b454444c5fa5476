"""The faults. Each touches only the stack that it is given, and returns once the harm is done."""

import signal
from contextlib import suppress

from redis import Redis, RedisError

from territory.shards.waking import SPARE_QUEUE
from tests.support.stack import wait_for

WORKERS, WEBS = 3, 2
TASKS_DOUBLED = 20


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


def schedule(random, rounds):
    """Every kind in each round, in an order of the seed's."""
    return [fault for _ in range(rounds) for fault in random.sample(KINDS, len(KINDS))]
