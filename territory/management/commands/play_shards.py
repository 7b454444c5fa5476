from argparse import ArgumentParser
from typing import Any

from celery import current_app
from django.core.management import BaseCommand, CommandError
from django.db.backends.signals import connection_created

from config.lib.sql import query
from territory.shards.plan import MAX_SHARDS
from territory.shards.waking import SPARE_QUEUE, queue_name


def _notice_absence(**_: Any) -> None:
    """If this machine vanishes, PostgreSQL frees its shards in half a minute instead of two hours."""
    query(
        """SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
           SET tcp_user_timeout = 30000"""
    )


class Command(BaseCommand):
    help = "Runs the Celery worker for every shard whose number leaves WORKER when divided by OF."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--worker", type=int, default=0)
        parser.add_argument("--of", type=int, default=1)

    def handle(self, *, worker: int, of: int, **_: Any) -> None:
        if not 0 <= worker < of <= MAX_SHARDS:
            raise CommandError(
                f"--worker counts from 0 and is less than --of, which is {MAX_SHARDS} at most."
            )
        queues = ",".join([*map(queue_name, range(worker, MAX_SHARDS, of)), SPARE_QUEUE])
        connection_created.connect(_notice_absence)
        # One process, so that a shard's commands always meet the same kept tables.
        options = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
        current_app.worker_main(
            ["--quiet", "worker", f"--queues={queues}", f"--hostname=play{worker}@%h", *options]
        )
