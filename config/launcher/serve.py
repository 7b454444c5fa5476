"""The commands that run until they are stopped: the whole server, and a worker on another machine."""

import os
import shlex
import socket
from argparse import Namespace
from contextlib import suppress

from . import connections, domain, environment, lan, parts, prepare, stores
from .console import Failure, say
from .entrance import EVERYWHERE, LOOPBACK, Entrance, healthy, listen, local_address, reserve
from .folder import DataFolder
from .places import COMMAND, default_data
from .supervisor import Supervisor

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
            prepare.static_files(folder)
            say("Starting the game…")
            listen(listener)
            supervisor.start(
                [
                    *(
                        parts.web(number, listener, entrance.certificate, pool)
                        for number in range(options.web)
                    ),
                    *(parts.play(number, of) for number in range(options.workers)),
                    *parts.beside_play(),
                    *entrance.parts,
                ]
            )
            if of > options.workers:
                say(f"Play workers {options.workers} to {of - 1} are left to other machines.")
            if supervisor.await_ready(lambda: healthy(listener, entrance), PATIENCE_S):
                _announce(entrance, folder)
            else:
                say(
                    f"{entrance.url}healthz does not yet report that the database, broker and workers answer."
                )
            supervisor.watch()
    say("Stopped.")
    return 0


def worker(options: Namespace) -> int:
    if options.worker >= options.of:
        raise Failure("Workers are numbered from 0, so --worker must be less than --of.")
    folder = DataFolder(options.data)
    folder.activate()
    if not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")):
        raise Failure("A worker needs DATABASE_URL and REDIS_URL, set to those of the main server.")
    environment.activate()
    prepare.translations()
    with suppress(KeyboardInterrupt), Supervisor(folder.run) as supervisor:
        supervisor.start([parts.play(options.worker, options.of)])
        say(f"Started play worker {options.worker} of {options.of}. Ctrl-C stops it.")
        supervisor.watch()
    return 0


def _entrance(options: Namespace, folder: DataFolder, listener: socket.socket) -> Entrance:
    if options.lan:
        return lan.entrance(folder, listener)
    if options.domain:
        return domain.entrance(
            folder, listener, options.domain, options.https_port, local_certificate=options.local_certificate
        )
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
