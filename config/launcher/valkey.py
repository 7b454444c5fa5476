"""The server's own Valkey. It saves nothing: whatever matters is in PostgreSQL."""

import os
import socket

from .folder import DataFolder
from .supervisor import Part, Supervisor

SOCKET = "valkey.sock"


def url(folder: DataFolder) -> str:
    return f"unix://{_address(folder)}"


def start(folder: DataFolder, supervisor: Supervisor) -> None:
    supervisor.start([part(folder)])
    supervisor.await_ready(lambda: answers(folder))


def part(folder: DataFolder) -> Part:
    return Part(
        "valkey",
        ["valkey-server", "--port", "0", "--unixsocket", SOCKET, "--save", "", "--loglevel", "warning"],
        log=folder.logs / "valkey.log",
        options={"cwd": folder.run, "env": {"PATH": os.environ["PATH"]}},  # It refuses a missing locale.
    )


def answers(folder: DataFolder) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(_address(folder)) == 0


def _address(folder: DataFolder) -> str:
    return str(folder.short_path() / folder.run.name / SOCKET)
