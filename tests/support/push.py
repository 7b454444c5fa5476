"""A push service on the loopback address, and browsers that subscribe to it."""

import json
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def encoded(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.calls.append((self.path, self.headers, body))
        if self.server.status:
            self.send_response(self.server.status)
            self.send_header("Location", f"{self.server.origin}/elsewhere")
            if self.server.retry_after:
                self.send_header("Retry-After", self.server.retry_after)
            self.end_headers()

    do_GET = do_POST

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    """Answers every call with `status`, or hangs up if that is None."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.calls, self.status, self.retry_after = [], 201, None
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        super().__exit__(*error)


class Subscriber:
    def __init__(self, service):
        self.service, self.path = service, f"/send/{secrets.token_urlsafe()}"
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encoded(point), "auth": encoded(self.auth)}
        self.subscription = {"endpoint": service.origin + self.path, "expirationTime": None, "keys": keys}

    @property
    def messages(self):
        return [
            json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.auth))
            for path, _, body in self.service.calls
            if path == self.path
        ]
