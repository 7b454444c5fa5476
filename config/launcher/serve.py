"""The commands that run until they are stopped: the whole server, or one machine of several."""

import os
import shlex
import socket
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress

from . import connections, domain, environment, lan, parts, prepare, stores
from .console import Failure, say
from .entrance import EVERYWHERE, LOOPBACK, Entrance, healthy, listen, local_address, reserve
from .folder import DataFolder
from .places import COMMAND, default_data
from .supervisor import Part, Supervisor

PATIENCE_S = 120


def server(options: Namespace) -> int:
    of = options.of or options.workers
    if of < options.workers:
        raise Failure("--of counts the play workers on all machines, so it cannot be less than --workers.")
    folder = DataFolder(options.data)
    folder.activate()
    host = options.host or (EVERYWHERE if options.lan else LOOPBACK)
    with suppress(KeyboardInterrupt), stores.sole_server(folder), reserve(host, options.port) as listener:
        environment.activate()
        entrance = _entrance(options, folder, listener)
        prepare.translations()
        with stores.for_server(folder) as supervisor:
            pool = connections.pool_size(connections.allowed(), options.web, of)
            if of > options.workers:
                say(f"Play workers {options.workers} to {of - 1} are left to other machines.")
            workers = parts.workers(folder, range(options.workers), of, background=True)
            _serve(supervisor, folder, listener, entrance, [pool] * options.web, [workers])
    say("Stopped.")
    return 0


def web(options: Namespace) -> int:
    folder = _folder_of_one_machine(options)
    with (
        suppress(KeyboardInterrupt),
        stores.sole_server(folder),
        reserve(options.host or LOOPBACK, options.port) as listener,
        Supervisor(folder.run) as supervisor,
    ):
        environment.activate()
        prepare.translations()
        prepare.require_schema()
        _serve(supervisor, folder, listener, _plain_entrance(listener), [options.pool] * options.web, [])
    say("Stopped.")
    return 0


def worker(options: Namespace) -> int:
    play = range(options.worker, options.worker + options.workers)
    if play.stop > options.of:
        raise Failure("Workers are numbered from 0, so each one's number must be less than --of.")
    folder = _folder_of_one_machine(options)
    environment.activate()
    prepare.translations()
    with suppress(KeyboardInterrupt), Supervisor(folder.run) as supervisor:
        supervisor.start([parts.workers(folder, play, options.of, background=options.background)])
        say(f"Started play worker {', '.join(map(str, play))} of {options.of}. Ctrl-C stops it.")
        supervisor.watch()
    return 0


def _folder_of_one_machine(options: Namespace) -> DataFolder:
    folder = DataFolder(options.data)
    folder.activate()
    if not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")):
        raise Failure(f"`{options.command}` needs DATABASE_URL and REDIS_URL, the same on every machine.")
    # Play alone signs and unseals nothing. With a key of its own, other work would undo the other machines'.
    needs_key = options.command == "web" or options.background
    if needs_key and not (os.environ.get("JINTORI_SECRET_KEY") or folder.secret_key.exists()):
        raise Failure(f"`{options.command}` needs JINTORI_SECRET_KEY, the same on every machine.")
    return folder


def _serve(
    supervisor: Supervisor,
    folder: DataFolder,
    listener: socket.socket,
    entrance: Entrance,
    pools: Sequence[int],
    workers: Sequence[Part],
) -> None:
    prepare.static_files(folder)
    say("Starting the game…")
    listen(listener)
    webs = [parts.web(number, listener, entrance.certificate, pool) for number, pool in enumerate(pools)]
    supervisor.start([*webs, *workers, *entrance.parts])
    if supervisor.await_ready(lambda: healthy(listener, entrance), PATIENCE_S):
        _announce(entrance, folder)
    else:
        say(f"{entrance.url}healthz does not yet report that the database, broker and workers answer.")
    supervisor.watch()


def _entrance(options: Namespace, folder: DataFolder, listener: socket.socket) -> Entrance:
    if options.lan:
        return lan.entrance(folder, listener)
    if options.domain:
        return domain.entrance(
            folder, listener, options.domain, options.https_port, local_certificate=options.local_certificate
        )
    return _plain_entrance(listener)


def _plain_entrance(listener: socket.socket) -> Entrance:
    url = f"http://{local_address(listener)}/"
    if public := os.environ.get("JINTORI_URL"):
        return Entrance(public, f"Point the proxy or tunnel at {url}")
    return Entrance(url, f"To play on a phone, which needs HTTPS: {COMMAND} --lan")


def _announce(entrance: Entrance, folder: DataFolder) -> None:
    data = "" if folder.path == default_data() else f" --data {shlex.quote(str(folder.path))}"
    say(f"\n{entrance.advice}")
    say(f"To create an administrator: {COMMAND} manage{data} createsuperuser")
    say(f"Data is kept in {folder.path}. Ctrl-C stops the server.\n")
    print(f"Jintori is running at {entrance.url}", flush=True)
