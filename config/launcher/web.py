"""One web process, on a listening socket that the launcher owns: `python -m THIS FD [CERTIFICATE KEY]`.

Uvicorn's own --fd takes every socket for a unix one, which loses the client's address and TCP_NODELAY.
"""

import resource
import socket
import sys

import uvicorn

from config.garbage import collect_seldom

# Longer than a proxy keeps an idle connection (Caddy: 2 minutes). Otherwise a POST may be sent down one
# that is just being closed, and end as a 502.
KEEP_ALIVE_S = 150


def serve(descriptor: str, certificate: str | None = None, key: str | None = None) -> None:
    # Each socket is a file, and a shell gives a program 1,024 unless it asks for more.
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    config = uvicorn.Config(
        "config.asgi:application",
        lifespan="off",
        access_log=False,  # URLs hold tokens and positions.
        log_level="warning",
        server_header=False,
        ws="config.wire:Wire",
        timeout_keep_alive=KEEP_ALIVE_S,
        timeout_graceful_shutdown=5,
        ssl_certfile=certificate,
        ssl_keyfile=key,
    )
    config.load()
    collect_seldom()
    uvicorn.Server(config).run(sockets=[socket.socket(fileno=int(descriptor))])


if __name__ == "__main__":
    serve(*sys.argv[1:])
