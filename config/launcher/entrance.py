"""How players reach the server: its port, and the address that it is known by."""

import errno
import http.client
import socket
import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from .console import Failure
from .supervisor import Part

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"


@dataclass
class Entrance:
    url: str
    advice: str = ""
    certificate: Sequence[Path] = ()  # with its key, when the web processes speak TLS themselves
    parts: list[Part] = field(default_factory=list)


@contextmanager
def _explained(host: str, port: int, option: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Failure(
                f"Port {port} is already in use. Stop what is using it, or choose another with {option}."
            ) from error
        if error.errno == errno.EACCES:
            raise Failure(
                f"This user may not listen on port {port}. Choose one above 1023 with {option}, "
                "or run the game with the systemd unit, which grants the right."
            ) from error
        raise Failure(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def reserve(host: str, port: int, option: str = "--port") -> socket.socket:
    """Bound but not yet listening, so that an early caller is refused rather than left hanging."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    with _explained(host, port, option):
        listener.bind((host, port))
    return listener


def listen(listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    with _explained(host, port, "--port"):
        listener.listen(socket.SOMAXCONN)


def local_address(listener: socket.socket) -> str:
    """Host and port by which this machine reaches the listener."""
    host, port = listener.getsockname()[:2]
    host = {EVERYWHERE: LOOPBACK, "::": "::1"}.get(host, host)
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def healthy(listener: socket.socket, entrance: Entrance) -> bool:
    connection = http.client.HTTPConnection(local_address(listener), timeout=5)
    if entrance.certificate:
        trust = ssl.create_default_context(cafile=entrance.certificate[0])
        connection = http.client.HTTPSConnection(local_address(listener), timeout=5, context=trust)
    try:
        connection.request("GET", "/healthz", headers={"Host": "localhost"})
        return connection.getresponse().status == http.HTTPStatus.OK
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()
