"""One message to one push service, encrypted for the browser (RFC 8291)."""

import logging
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

import orjson
import requests
from pywebpush import WebPusher
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from players.models import digest
from territory.games.turns import Json

from .models import Subscription
from .services import origin_of
from .signing import authorization

log = logging.getLogger(__name__)

TIMEOUT_S = 5
# How long a service keeps a message for a phone that is off. Older news is left to the feed.
KEPT_S = 3600


class Outcome(Enum):
    SENT = auto()
    REFUSED = auto()
    TRY_LATER = auto()
    GONE = auto()


class Reply(NamedTuple):
    outcome: Outcome
    # How long the service asks to be left alone.
    wait_s: float = 0


def send(subscription: Subscription, message: Json) -> Reply:
    """An endpoint is a secret, so only its origin is logged."""
    origin = origin_of(subscription.endpoint)
    if origin is None:
        return Reply(Outcome.GONE)
    try:
        answer = _post(subscription, origin, message)
    except requests.RequestException as error:
        log.warning("The push service at %s was not reached: %s", origin, type(error).__name__)
        return Reply(Outcome.TRY_LATER)
    status = answer.status_code
    if status < 300:
        return Reply(Outcome.SENT)
    if status in (404, 410):
        return Reply(Outcome.GONE)
    log.warning("The push service at %s answered %d", origin, status)
    if status == 429 or status >= 500:
        return Reply(Outcome.TRY_LATER, _wait_s(answer))
    return Reply(Outcome.REFUSED)


def _post(subscription: Subscription, origin: str, message: Json) -> requests.Response:
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    body = WebPusher({"endpoint": subscription.endpoint, "keys": keys}).encode(orjson.dumps(message))["body"]
    headers = {
        **authorization(origin),
        "Content-Encoding": "aes128gcm",
        "TTL": str(KEPT_S),
        "Urgency": "high",
        # Safari ignores a tag, so the service is to keep only a world's latest. Apple decodes this as base64.
        "Topic": digest(subscription.auth + message["tag"])[:32],
    }
    with requests.Session() as session:
        session.trust_env = False  # No proxy, and no password from .netrc.
        with session.post(
            subscription.endpoint,
            body,
            headers=headers,
            timeout=TIMEOUT_S,
            allow_redirects=False,
            stream=True,
        ) as answer:
            return answer


def _wait_s(answer: requests.Response) -> float:
    with suppress(InvalidHeader, ValueError, OverflowError):
        return Retry().parse_retry_after(answer.headers.get("Retry-After", "0"))
    return 0
