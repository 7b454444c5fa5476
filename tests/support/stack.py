"""A whole server, started as a host starts it: `./run --port N --data DIR`."""

import json
import os
import signal
import socket
import subprocess
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from config.launcher import blank_cluster, postgres, valkey
from config.launcher.children import spawn
from config.launcher.folder import DataFolder
from config.launcher.places import ROOT

RUN = ROOT / "run"
# How long any wait lasts before it fails. Chores give way to all else, so on a busy machine they are slow.
PATIENCE_S = 60
OF_THE_TEST_PROCESS = ("DATABASE_URL", "REDIS_URL", "DJANGO_", "JINTORI_", "EMAIL_URL", "PYTHONPATH")
# Runs each line of its input, and answers with a line: what that printed, and how it failed.
CONSOLE = """
import contextlib, io, json, sys, traceback
from django.db import connections
for line in sys.stdin:
    failure = ""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            exec(json.loads(line), {})
        except Exception:
            failure = traceback.format_exc()
    connections.close_all()
    print(json.dumps([printed.getvalue(), failure]), flush=True)
"""


def host_environment(**overrides):
    """This process's environment, without the settings and servers that it was given for itself."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(OF_THE_TEST_PROCESS) or name == "JINTORI_CACHE"
    }
    return kept | {name: str(value) for name, value in overrides.items()}


def launch(*words, command=RUN, env=None, **options):
    """Run one launcher command to its end."""
    environment = host_environment(**env or {})
    return subprocess.run(
        [command, *map(str, words)], env=environment, capture_output=True, text=True, **options
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_for(condition, timeout=PATIENCE_S, what="the condition", pause=0.05):
    """Poll until `condition()` gives something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}")
        time.sleep(pause)
    return result


def descendants(pid):
    """The living ones."""
    children = defaultdict(list)
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(FileNotFoundError, ProcessLookupError):
            state, parent = stat.read_text().rpartition(")")[2].split()[:2]
            if state != "Z":
                children[int(parent)].append(int(stat.parent.name))
    found = list(children[pid])
    for child in found:
        found += children[child]
    return found


class Stack:
    """`with Stack(tmp_path / "data", "--workers", 3, env={...}) as stack:`

    A new data folder is given a database that has its tables, unless the test is of a start `from_nothing`.
    """

    def __init__(self, data, *flags, env=None, command=RUN, cwd=None, from_nothing=False):
        self.data = Path(data)
        self.from_nothing = from_nothing or command != RUN or "DATABASE_URL" in (env or {})
        self.flags = [str(flag) for flag in flags]
        self.env = env or {}
        self.command, self.cwd = command, cwd
        self.port = free_port()
        self.url = f"{'https' if '--lan' in self.flags else 'http'}://127.0.0.1:{self.port}"
        self.ws_url = self.url.replace("http", "ws", 1)
        self.log_file = self.data.with_name(f"{self.data.name}.log")
        self.process = self.console = None

    @property
    def database_url(self):
        return self.env.get("DATABASE_URL") or postgres.url(DataFolder(self.data))

    @property
    def redis_url(self):
        return self.env.get("REDIS_URL") or valkey.url(DataFolder(self.data))

    @property
    def log(self):
        """All that the server has printed since its last start."""
        return self.log_file.read_text()

    def start(self):
        self.close_console()
        if not self.from_nothing and not self.data.exists():
            blank_cluster.copy_to(DataFolder(self.data))
        command = [self.command, "--port", str(self.port), "--data", self.data, *self.flags]
        with self.log_file.open("w") as log:
            self.process = spawn(
                command,
                signal.SIGTERM,
                env=host_environment(**self.env),
                cwd=self.cwd,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        ends = ("Jintori is running at", "does not yet report")
        wait_for(lambda: any(end in self.log for end in ends) or self.process.poll() is not None, 600)
        if ends[0] not in self.log:
            self.stop()
            raise RuntimeError(f"The server did not start:\n{self.log}")
        return self

    def stop(self, how=signal.SIGTERM):
        self.close_console()
        self.process.send_signal(how)
        return self.process.wait(90)

    def restart(self):
        self.stop()
        self.start()

    def manage(self, *words, check=True, **options):
        """The finished `./run manage …`, with its `stdout`."""
        done = launch("manage", "--data", self.data, *words, command=self.command, env=self.env, **options)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def shell(self, code):
        """What this Python prints when run with the server's settings and database."""
        if not self.console:  # It is kept, since Django takes seconds to load.
            command = [self.command, "manage", "--data", self.data, "shell", "--no-imports", "-c", CONSOLE]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            self.console = subprocess.Popen(command, env=host_environment(**self.env), **pipes)
        print(json.dumps(code), file=self.console.stdin, flush=True)
        printed, failure = json.loads(self.console.stdout.readline())
        assert not failure, printed + failure
        return printed.strip()

    def close_console(self):
        if self.console:
            self.console.communicate()
            self.console = None

    def pids(self):
        """By part: postgres, valkey, web-0…, workers, and its forks play-0…, clock, bulk and chores."""
        pids = {}
        for file in (self.data / "run").glob("*.pid"):
            with suppress(FileNotFoundError):
                pids[file.stem] = int(file.read_text())
        return pids

    def kill(self, part, how=signal.SIGKILL):
        """Signal one part, which the launcher then starts again."""
        return wait_for(lambda: self.signal_child(part, how), what=f"{part} to run")

    def signal_child(self, part, how):
        """A pid file may be stale, so only a living descendant of this very launcher is signalled."""
        with suppress(KeyError, ProcessLookupError, FileNotFoundError):
            pid = self.pids()[part]
            if self.process.poll() is None and pid in descendants(self.process.pid):
                os.kill(pid, how)
                return pid

    __enter__ = start

    def __exit__(self, *error):
        self.stop()
