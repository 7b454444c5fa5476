"""A stand-in for intervals.icu on the loopback address. It holds both sides to intervals.json."""

import gzip
import json
import re
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

from jsonschema import Draft202012Validator, validate

SPEC = json.loads(Path(__file__).with_suffix(".json").read_text())
KEY = "k3y0fth3athl3t3n0tt0b3s33n"
LIST, FILE = SPEC["queries"]
# The athlete lives where the day begins late.
ZONE = timedelta(hours=-10)
HANG_UP, CUT_SHORT, PAGE = "hang up", "cut short", "page"


def faults_in(url):
    """What the OpenAPI file has against a request."""
    path, query = urlsplit(url).path, dict(parse_qsl(urlsplit(url).query))
    for route, schema in SPEC["queries"].items():
        if re.fullmatch(route.replace("{id}", "[^/]+"), path):
            unknown = set(filter(None, query.get("fields", "").split(","))) - set(SPEC["Activity"])
            return [*(error.message for error in Draft202012Validator(schema).iter_errors(query)), *unknown]
    return [f"There is no {path}"]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        service, url = self.server, urlsplit(self.path)
        service.calls.append(url.path)
        service.faults += faults_in(self.path)
        trouble = next((one for part, one in service.troubles.items() if part in url.path), None)
        if trouble == HANG_UP:
            return None
        if trouble == PAGE:
            return self._answer(200, b"<html>Just a moment</html>", "text/html")
        if isinstance(trouble, int):
            return self._answer(trouble)
        if self.headers["Authorization"] != "Basic " + b64encode(f"{SPEC['user']}:{KEY}".encode()).decode():
            return self._answer(401)
        if url.path == LIST.format(id=0):
            return self._answer(200, json.dumps(service.listed(dict(parse_qsl(url.query)))).encode())
        if file := service.files.get(url.path):
            return self._answer(200, gzip.compress(file), "application/octet-stream", trouble != CUT_SHORT)
        return self._answer(404)

    def _answer(self, status, body=b"{}", kind="application/json", whole=True):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        if 300 <= status < 400:
            self.send_header("Location", f"{self.server.origin}/elsewhere")
        if self.server.retry_after:
            self.send_header("Retry-After", self.server.retry_after)
        self.end_headers()
        self.wfile.write(body if whole else body[: len(body) // 2])

    def log_message(self, *_):
        pass


class IntervalsService(ThreadingHTTPServer):
    """`troubles` maps a part of a path to a status, or to HANG_UP, CUT_SHORT or PAGE."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.rows, self.files, self.calls, self.faults = [], {}, [], []
        self.troubles, self.retry_after = {}, None
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        super().__exit__(*error)
        assert not self.faults

    def add(self, began, file=None, **fields):
        """An activity that began at that time in seconds. Gives the path of its file."""
        at = datetime.fromtimestamp(began, UTC)
        row = {"type": "Run", "source": "UPLOAD", "start_date": f"{at:%FT%T}Z", "name": "Private name"}
        row |= {"stream_types": ["time", "latlng"], "average_heartrate": 150, **fields}
        path = FILE.format(id=self._list("Activity", at, row))
        self.files[path] = file
        return path

    def add_stub(self, began):
        stub = {"icu_athlete_id": "i1", "source": "STRAVA", "_note": "Not available"}
        self._list("Hidden", datetime.fromtimestamp(began, UTC), stub)

    def _list(self, kind, at, fields):
        row = {"id": f"i{100 + len(self.rows)}", "start_date_local": f"{at + ZONE:%FT%T}", **fields}
        validate(row, {"properties": SPEC[kind], "additionalProperties": False})
        assert row["source"] in SPEC["sources"]
        assert kind == "Hidden" or row["type"] in SPEC["types"]
        self.rows.append(row)
        return row["id"]

    def listed(self, query):
        wanted = query["fields"].split(",") if "fields" in query else SPEC["Activity"]
        rows = sorted(self.rows, key=lambda row: row["start_date_local"], reverse=True)
        return [
            {name: value for name, value in row.items() if name in wanted or "_note" in row}
            for row in rows
            if row["start_date_local"] >= query["oldest"]
        ]
