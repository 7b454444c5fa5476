"""The database and the broker, for as long as a command needs them.

Whoever holds the `stores` lock of a data folder runs its PostgreSQL and Valkey. Others are guests,
and use the same ones.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import blank_cluster, postgres, prepare, valkey
from .console import Failure
from .folder import DataFolder
from .supervisor import Supervisor


@contextmanager
def sole_server(folder: DataFolder) -> Iterator[None]:
    with folder.lock("server") as lock:
        if not lock.attempt():
            raise Failure(
                f"Jintori is already running on the data in {folder.path}. "
                "Stop that copy first, or give this one a folder of its own with --data."
            )
        yield


@contextmanager
def for_server(folder: DataFolder) -> Iterator[Supervisor]:
    with folder.lock("stores") as stores, Supervisor(folder.run) as supervisor:
        with folder.lock("starting") as starting:
            starting.take("another command that is starting the database")
            stores.take("another command that is using the database")
            for left_by_a_killed_launcher in folder.run.glob("*.pid"):
                left_by_a_killed_launcher.unlink()
            _start(folder, supervisor)
            prepare.schema(folder)
        yield supervisor


@contextmanager
def for_command(folder: DataFolder, *, migrate: bool) -> Iterator[Supervisor]:
    with (
        folder.lock("guests") as guests,
        folder.lock("stores") as stores,
        Supervisor(folder.run) as supervisor,
    ):
        with folder.lock("starting") as starting:
            starting.take("another command that is starting the database")
            guests.share()
            if hosting := stores.attempt():
                _start(folder, supervisor)
                if migrate:
                    prepare.schema(folder)
            else:
                name_own(folder)
        yield supervisor
        if hosting:
            guests.take("other commands that are using the database")


@contextmanager
def throw_away(*, durable: bool, with_tables: bool = False) -> Iterator[Supervisor]:
    """Empty ones for tests and benchmarks, which must never touch a real server's."""
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory(prefix="jintori-") as path:
        folder = DataFolder(Path(path))
        folder.activate()
        if with_tables:
            blank_cluster.copy_to(folder)
        with Supervisor(folder.run) as supervisor:
            _start(folder, supervisor, durable=durable)
            yield supervisor


def name_own(folder: DataFolder) -> None:
    """Point the settings at the folder's own stores, unless the host has named others."""
    os.environ["DATABASE_URL"] = os.environ.get("DATABASE_URL") or postgres.url(folder)
    os.environ["REDIS_URL"] = os.environ.get("REDIS_URL") or valkey.url(folder)


def _start(folder: DataFolder, supervisor: Supervisor, *, durable: bool = True) -> None:
    """Start those that the host has not named a server for."""
    name_own(folder)
    if os.environ["REDIS_URL"] == valkey.url(folder):
        valkey.start(folder, supervisor)
    if os.environ["DATABASE_URL"] == postgres.url(folder):
        supervisor.start([postgres.part(folder, durable=durable)])
        supervisor.await_ready(lambda: postgres.answers(postgres.url(folder)))
