"""What each worker listens to, and how it runs its tasks."""

from collections.abc import Iterable
from threading import Thread

from celery.signals import worker_init, worker_ready
from django.conf import settings

from config.celery import app
from config.lib.priority import give_way
from territory.shards.health import keep_answering_for_bulk
from territory.shards.plan import MAX_SHARDS
from territory.shards.waking import SPARE_QUEUE, queue_name

from .beat import start_beat
from .threads import ThreadsByQueue


def work(name: str, of: int) -> None:
    match name.split("-"):
        case ["play", number]:
            # One process, so that a shard's commands always meet the same kept tables.
            queues = map(queue_name, range(int(number), MAX_SHARDS, of))
            _listen(name, [*queues, SPARE_QUEUE], worker_pool="solo")
        case ["bulk"]:
            worker_init.connect(give_way)
            worker_ready.connect(_answer_for_bulk)
            # Processes, since a command may hang or kill its own.
            _listen(
                name,
                [settings.BULK],
                worker_concurrency=settings.BULK_PROCESSES,
                worker_proc_alive_timeout=60,
            )
        case ["clock"]:
            worker_ready.connect(start_beat)
            _listen_with_threads(name)
        case ["chores"]:
            worker_init.connect(give_way)
            _listen_with_threads(name)


def _answer_for_bulk(**_: object) -> None:
    Thread(target=keep_answering_for_bulk, name="health", daemon=True).start()


def _listen_with_threads(name: str) -> None:
    # With a limit on tasks in hand, one full queue would keep the worker from reading the others.
    _listen(name, settings.QUEUE_THREADS[name], worker_pool=ThreadsByQueue, worker_prefetch_multiplier=0)


def _listen(name: str, queues: Iterable[str], **options: object) -> None:
    app.conf.update(options)
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", f"--queues={','.join(queues)}", f"--hostname={name}@%h", *alone])
