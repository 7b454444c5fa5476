"""The two calls that are made to intervals.icu. Both only read, though the key could also write."""

import logging
import time
from contextlib import suppress
from datetime import date
from io import BytesIO
from typing import IO

import orjson
import requests
from django.conf import settings
from django.utils import timezone
from urllib3.exceptions import HTTPError, InvalidHeader
from urllib3.util import Retry

from config.lib.rates import spend
from config.lib.refusals import Refusal
from trails.sources.recordings.readers import MAX_BYTES

from .activities import FIELDS, Activity, read_activity
from .models import Connection

log = logging.getLogger(__name__)

NAME = "intervals.icu"
# (calls, seconds). The service allows an address 10 a second, and a key 2,500 in 15 minutes and 5,000 a day.
# Windows are fixed, so twice a figure here can fall within one of the service's.
SERVER_CALLS = (4, 1)
KEY_CALLS = ((1_000, 900), (2_500, 86_400))
TIMEOUT_S = 10
LONGEST_CALL_S = 60
MAX_LIST_BYTES = 4 * 1024 * 1024
CHUNK = 64 * 1024


class Failed(Exception):
    """Nothing more can be fetched for now."""

    def __init__(self, trouble: Connection.Trouble, wait_s: float = 0) -> None:
        super().__init__(trouble)
        self.trouble, self.wait_s = trouble, wait_s


class Intervals:
    def __init__(self, key: str) -> None:
        self._key = key

    def activities(self, oldest: date) -> list[Activity]:
        """From that day on, in the athlete's own time zone."""
        query, body = {"oldest": oldest.isoformat(), "fields": ",".join(FIELDS)}, BytesIO()
        rows = None
        if self._get("athlete/0/activities", query, body, MAX_LIST_BYTES):
            with suppress(orjson.JSONDecodeError):
                rows = orjson.loads(body.getvalue())
        if not isinstance(rows, list):
            raise _outage("no list of activities")
        read = [read_activity(row, timezone.now()) if isinstance(row, dict) else None for row in rows]
        if None in read:
            log.warning("%s listed %d activities that cannot be read", NAME, read.count(None))
        return [activity for activity in read if activity]

    def file(self, activity_id: str, into: IO[bytes]) -> bool:
        """The original recording, if there is one. Of one that is too large, enough to tell."""
        return self._get(f"activity/{activity_id}/file", {}, into, MAX_BYTES)

    def _get(self, path: str, query: dict[str, str], into: IO[bytes], most: int) -> bool:
        self._take_turn()
        deadline = time.monotonic() + LONGEST_CALL_S
        try:
            with requests.Session() as session:
                session.trust_env = False  # No proxy is to see the key.
                with session.get(
                    f"{settings.INTERVALS_URL}/api/v1/{path}",
                    params=query,
                    auth=("API_KEY", self._key),
                    headers={"User-Agent": "Jintori"},
                    timeout=TIMEOUT_S,
                    allow_redirects=False,
                    stream=True,
                ) as answer:
                    if not _is_found(answer):
                        return False
                    while into.tell() <= most and (chunk := answer.raw.read1(CHUNK, decode_content=True)):
                        into.write(chunk)
                        if time.monotonic() > deadline:
                            raise _outage("too slow")
        except (requests.RequestException, HTTPError) as error:
            raise _outage(type(error).__name__) from None
        return True

    def _take_turn(self) -> None:
        try:
            for calls, seconds in KEY_CALLS:
                spend(f"intervals-key-{seconds}", self._key, calls, seconds)
        except Refusal as refusal:
            raise Failed(Connection.Trouble.LIMIT, refusal.retry_after or 0) from None
        while True:
            with suppress(Refusal):
                return spend("intervals", "server", *SERVER_CALLS)
            time.sleep(0.1)


def _is_found(answer: requests.Response) -> bool:
    status = answer.status_code
    if status == 429:
        raise Failed(Connection.Trouble.LIMIT, _wait_s(answer))
    # A page comes from something in front of the service, and is no word on the key or the file.
    is_page = answer.headers.get("Content-Type", "").startswith("text/html")
    if status == 401 or (status == 403 and not is_page):
        raise Failed(Connection.Trouble.BAD_KEY)
    if is_page or not (status == 200 or 400 <= status < 500):
        raise _outage(f"status {status}", _wait_s(answer))
    return status == 200


def _outage(cause: str, wait_s: float = 0) -> Failed:
    log.warning("%s failed: %s", NAME, cause)
    return Failed(Connection.Trouble.OUTAGE, wait_s)


def _wait_s(answer: requests.Response) -> float:
    """The service's longest limit is a day's."""
    with suppress(InvalidHeader, ValueError, OverflowError):
        return Retry(retry_after_max=86_400).parse_retry_after(answer.headers.get("Retry-After", "0"))
    return 0
