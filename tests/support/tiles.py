"""A stand-in for the base map's server, on which every tile is blank."""

import io
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from PIL import Image


class TileService(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Tile)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        Image.new("RGB", (256, 256), "#e8e4dc").save(png := io.BytesIO(), "PNG")
        self.blank = png.getvalue()

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.1], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        """A map hangs up on the tiles that it has moved away from."""


class _Tile(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "image/png")
        self.send_header("Content-Length", str(len(self.server.blank)))
        self.send_header("Cache-Control", "max-age=3600")
        self.end_headers()
        self.wfile.write(self.server.blank)

    def log_message(self, *words):
        pass
