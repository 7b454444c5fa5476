"""The network between a phone and the test server, which a test can make fail as real ones do."""

import socket
import socketserver
import threading
from contextlib import suppress

WORKING = "working"
DEAD = "dead"  # Connections are refused.
HANGING = "hanging"  # Connections stay open, and nothing comes through.
BAD_GATEWAY = "bad gateway"  # A proxy answers for a server that is down.
BREAKING = "breaking"  # An answer begins, and the connection is lost before its body.
NO_SOCKETS = "no sockets"  # All but WebSockets work.

_BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 11\r\nConnection: close\r\n\r\nBad Gateway"


class Relay(socketserver.ThreadingTCPServer):
    """`with Relay(stack.port) as relay:` serves the stack at `relay.url`."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Line)
        self.target, self.state, self.lines = ("127.0.0.1", port), WORKING, set()
        self.url = f"http://127.0.0.1:{self.server_address[1]}"

    def become(self, state):
        """Every change but the start of a hang breaks the connections that are open."""
        self.state = state
        if state != HANGING:
            for line in list(self.lines):
                _hang_up(line)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.become(DEAD)
        self.shutdown()
        self.server_close()


class _Line(socketserver.BaseRequestHandler):
    def handle(self):
        relay, phone = self.server, self.request
        relay.lines.add(phone)
        with suppress(OSError):
            asked = phone.recv(65536)
            if relay.state == BAD_GATEWAY:
                phone.sendall(_BAD_GATEWAY)
            elif relay.state != DEAD and not (relay.state == NO_SOCKETS and asked.startswith(b"GET /ws/")):
                with socket.create_connection(relay.target) as server:
                    threading.Thread(target=self._carry, args=(server, phone), daemon=True).start()
                    self._carry(phone, server, asked)
        relay.lines.discard(phone)

    def _carry(self, source, sink, first=b""):
        with suppress(OSError):
            while data := first or source.recv(65536):
                first = b""
                if self.server.state == BREAKING and sink is self.request:
                    sink.sendall(b"".join(data.partition(b"\r\n\r\n")[:2]))
                    break
                if self.server.state != HANGING:
                    sink.sendall(data)
        if self.server.state != HANGING or source is self.request:
            _hang_up(sink)


def _hang_up(line):
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
