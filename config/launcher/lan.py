"""--lan: HTTPS on the local network, since phones give no position over plain HTTP."""

import fcntl
import os
import socket
import struct
import time
from contextlib import suppress
from pathlib import Path

from .children import output_of
from .console import Failure
from .entrance import EVERYWHERE, LOOPBACK, Entrance
from .folder import DataFolder

SIOCGIFADDR = 0x8915
VALID_DAYS = 397  # The longest that phones accept.
RENEW_AFTER_S = 300 * 86400


def entrance(folder: DataFolder, listener: socket.socket) -> Entrance:
    host, port = listener.getsockname()[:2]
    address = own_address(Path("/proc/net/route").read_text()) if host == EVERYWHERE else host
    os.environ["JINTORI_HOSTS"] = ",".join(filter(None, [os.environ.get("JINTORI_HOSTS"), address]))
    os.environ["JINTORI_HTTPS"] = "1"
    url = f"https://{address}:{port}/"
    draw = "import segno, sys; segno.make_qr(sys.argv[1]).terminal(compact=True)"
    code = output_of(["python", "-X", "utf8", "-c", draw, url], "Could not draw the QR code.")
    advice = (
        f"{code}Scan this with a phone on the same network. The certificate was made on this machine, "
        "so the browser warns about it once: choose to go on."
    )
    return Entrance(url, advice, _certificate(folder, address))


def own_address(routes: str) -> str:
    """That of the interface with the widest route, which is the one to the router if there is any."""
    rows = [line.split() for line in routes.splitlines()[1:]]
    by_width = sorted((int(row[7], 16).bit_count(), int(row[6]), row[0]) for row in rows)
    for _, _, interface in by_width:
        with socket.socket() as handle, suppress(OSError):
            reply = fcntl.ioctl(handle, SIOCGIFADDR, struct.pack("256s", interface.encode()))
            return socket.inet_ntoa(reply[20:24])
    raise Failure("This machine seems to be on no network. Join one, or name its address with --host.")


def _certificate(folder: DataFolder, address: str) -> tuple[Path, Path]:
    """It is kept, so that a phone which has accepted it is not asked again."""
    place = folder.path / "lan"
    place.mkdir(mode=0o700, exist_ok=True)
    certificate, key = place / f"{address}.crt", place / f"{address}.key"
    if not certificate.exists() or time.time() - certificate.stat().st_mtime > RENEW_AFTER_S:
        output_of(
            [
                *("openssl", "req", "-x509", "-noenc", "-days", str(VALID_DAYS), "-subj", "/CN=Jintori"),
                *("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"),
                *("-addext", f"subjectAltName=IP:{address},IP:{LOOPBACK},DNS:localhost"),
                *("-addext", "basicConstraints=critical,CA:FALSE", "-addext", "extendedKeyUsage=serverAuth"),
                *("-keyout", key, "-out", certificate),
            ],
            "Could not make a certificate.",
        )
    return certificate, key
