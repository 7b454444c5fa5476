"""Two web hosts and two worker hosts, each in a network namespace, round one PostgreSQL and one Valkey.

The calling thread moves into a namespace too, with the stores, so the machine's own network is not touched.
"""

import os
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from secrets import token_hex

import pytest

from config.launcher import blank_cluster, postgres, valkey
from config.launcher.children import spawn
from config.launcher.folder import DataFolder
from config.launcher.supervisor import Supervisor
from tests.support.stack import RUN, descendants, host_environment, wait_for

from .servers import SETTINGS, Server


def _ip(words, inside=()):
    subprocess.run([*inside, "ip", *words.split()], check=True)


class Host:
    """A machine with a data folder of its own, and a cable to the stores."""

    def __init__(self, number, folder, undo):
        self.cable, self.data = f"host{number}", folder / f"host{number}"
        self.stores, self.address = f"10.77.{number}.1", f"10.77.{number}.2"
        self.log_file, self.undo = self.data.with_suffix(".log"), undo
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        holder = undo.enter_context(spawn(["unshare", "--net", "sh", "-c", "echo; exec cat"], **pipes))
        holder.stdout.readline()
        self.inside = ["nsenter", "--net", f"--target={holder.pid}"]
        _ip(f"link add {self.cable} type veth peer name eth0 netns {holder.pid}")
        for device, address, inside in (self.cable, self.stores, ()), ("eth0", self.address, self.inside):
            _ip(f"address add {address}/24 dev {device}", inside)
            _ip(f"link set {device} up", inside)
        _ip("link set lo up", self.inside)

    def start(self, words, settings):
        own = {
            "DATABASE_URL": f"postgresql://{postgres.NAME}@{self.stores}/{postgres.NAME}",
            "REDIS_URL": f"redis://{self.stores}",
            "JINTORI_HOSTS": self.address,
        }
        command, env = [*self.inside, RUN, *words.split(), "--data", self.data], settings | own
        with self.log_file.open("w") as log:
            self.process = spawn(command, env=host_environment(**env), stdout=log, stderr=log)
        self.undo.callback(self.process.wait)
        self.undo.callback(self.process.terminate)

    def is_serving(self):
        assert self.process.poll() is None, self.log_file.read_text()
        return "Jintori is running" in self.log_file.read_text()

    def vanish(self):
        """As in a power cut: the cable goes first, so no connection is closed, and nothing comes back."""
        _ip("link set eth0 down", self.inside)
        for pid in (self.process.pid, *descendants(self.process.pid)):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)


def _start_stores(folder, supervisor):
    blank_cluster.copy_to(folder)
    with (folder.cluster / "pg_hba.conf").open("a") as rules:
        rules.write("host all all 10.77.0.0/16 trust\n")
    database, broker = postgres.part(folder, durable=True), valkey.part(folder)
    database.command = [*database.command, "--listen_addresses=0.0.0.0"]
    broker.command = [*broker.command, "--port", "6379", "--protected-mode", "no"]
    supervisor.start([database, broker])
    supervisor.await_ready(lambda: postgres.answers(postgres.url(folder)) and valkey.answers(folder))


@contextmanager
def four_hosts(folder):
    if not all(map(shutil.which, ("ip", "unshare", "nsenter"))):
        pytest.skip("this run needs ip, unshare and nsenter")
    try:
        os.unshare(os.CLONE_NEWNET)
    except PermissionError:
        pytest.skip("this run needs the right to make network namespaces")
    _ip("link set lo up")
    stores, settings = DataFolder(Path(folder, "stores")), SETTINGS | {"JINTORI_SECRET_KEY": token_hex()}
    with Supervisor(stores.run) as supervisor, ExitStack() as undo:
        _start_stores(stores, supervisor)
        # It is never started: it only runs commands, through the stores' own sockets.
        sockets = {"DATABASE_URL": postgres.url(stores), "REDIS_URL": valkey.url(stores)}
        server = Server(folder / "console", env=settings | sockets)
        undo.callback(server.close_console)
        server.shell("")  # This migrates.
        hosts = [Host(number, folder, undo) for number in range(4)]
        server.web_hosts, server.worker_hosts = hosts[:2], hosts[2:]
        for number, host in enumerate(server.worker_hosts):
            host.start(f"worker --worker {2 * number} --workers 2 --of 4 --background", settings)
        for host in server.web_hosts:
            host.start(f"web --host {host.address}", settings)
        wait_for(lambda: all(host.is_serving() for host in server.web_hosts), 300, "the web hosts")
        server.urls, server.patience_s = [f"http://{host.address}:8000" for host in server.web_hosts], 10
        yield server
