"""--domain: HTTPS for the public, through Caddy."""

import json
import os
import socket
from typing import Any

from . import environment
from .entrance import EVERYWHERE, LOOPBACK, Entrance, local_address, reserve
from .folder import DataFolder
from .supervisor import Part

HTTPS_PORT = 443
REDIRECT_PORT = 80
NOT_PUBLIC = (".localhost", ".local", ".internal", ".test", ".home.arpa")  # No authority certifies these.


def entrance(
    folder: DataFolder, listener: socket.socket, name: str, https_port: int, *, local_certificate: bool
) -> Entrance:
    on_loopback = f".{name}".endswith(".localhost")
    host = LOOPBACK if on_loopback else ""
    reserve(host or EVERYWHERE, https_port, "--https-port").close()
    if https_port == HTTPS_PORT:
        reserve(host or EVERYWHERE, REDIRECT_PORT, "--https-port").close()
    url = f"https://{name}" + ("" if https_port == HTTPS_PORT else f":{https_port}")
    os.environ["JINTORI_URL"] = url
    storage = folder.path / "caddy"
    storage.mkdir(mode=0o700, exist_ok=True)
    local = local_certificate or f".{name}".endswith(NOT_PUBLIC)
    file = storage / "config.json"
    file.write_text(json.dumps(configuration(name, host, https_port, local_address(listener), local=local)))
    log = folder.logs / "caddy.log"
    caddy = Part(
        "caddy",
        [environment.caddy(), "run", "--config", file],
        log=log,
        options={
            "env": os.environ | {"XDG_DATA_HOME": str(folder.path), "XDG_CONFIG_HOME": str(folder.path)}
        },
    )
    advice = (
        f"Devices must trust {storage / 'pki/authorities/local/root.crt'}."
        if local
        else f"Caddy gets a certificate once {name} points here. If the page fails, see {log}."
    )
    return Entrance(f"{url}/", advice, parts=[caddy])


def configuration(name: str, host: str, port: int, upstream: str, *, local: bool) -> dict[str, Any]:
    server = {
        "listen": [f"{host}:{port}"],
        "routes": [
            {
                "match": [{"host": [name]}],
                "handle": [{"handler": "reverse_proxy", "upstreams": [{"dial": upstream}]}],
            }
        ],
        # Port 80 is only ours to take when the standard HTTPS port is.
        "automatic_https": {"disable_redirects": port != HTTPS_PORT},
    }
    apps: dict[str, Any] = {
        "http": {"https_port": port, "grace_period": "3s", "servers": {"jintori": server}}
    }
    if local:
        apps["tls"] = {"automation": {"policies": [{"issuers": [{"module": "internal"}]}]}}
        apps["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
    return {
        "admin": {"disabled": True, "config": {"persist": False}},
        # Caddy's records of failed requests hold their URLs, and those hold tokens and positions.
        "logging": {"logs": {"default": {"exclude": ["http.log", "http.handlers"]}}},
        "apps": apps,
    }
