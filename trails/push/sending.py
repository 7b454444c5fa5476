"""One message to one push service: encrypted for the browser (RFC 8291), signed by the server (RFC 8292)."""

import logging
from email.utils import parseaddr
from enum import Enum, auto

import orjson
import requests
from django.conf import settings
from py_vapid import Vapid
from pywebpush import WebPusher

from territory.games.turns import Json

from .models import Subscription
from .services import origin_of, private_key

log = logging.getLogger(__name__)

TIMEOUT_S = 5
# How long a service keeps a message for a phone that is off.
KEPT_S = 24 * 3600


class Outcome(Enum):
    SENT = auto()
    REFUSED = auto()
    TRY_LATER = auto()
    GONE = auto()


def send(subscription: Subscription, message: Json) -> Outcome:
    """An endpoint is a secret, so only its origin is logged."""
    origin = origin_of(subscription.endpoint)
    if origin is None:
        return Outcome.GONE
    try:
        status = _post(subscription, origin, message)
    except requests.RequestException as error:
        log.warning("The push service at %s was not reached: %s", origin, type(error).__name__)
        return Outcome.TRY_LATER
    if status < 300:
        return Outcome.SENT
    if status in (404, 410):
        return Outcome.GONE
    log.warning("The push service at %s answered %d", origin, status)
    return Outcome.TRY_LATER if status == 429 or status >= 500 else Outcome.REFUSED


def _post(subscription: Subscription, origin: str, message: Json) -> int:
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    body = WebPusher({"endpoint": subscription.endpoint, "keys": keys}).encode(orjson.dumps(message))["body"]
    signed = Vapid(private_key(), conf={"no-strict": True}).sign({"aud": origin, "sub": _contact()})
    headers = {**signed, "Content-Encoding": "aes128gcm", "TTL": str(KEPT_S), "Urgency": "high"}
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
            return answer.status_code


def _contact() -> str:
    """Where a push service can find the host."""
    if settings.PUBLIC_URL.startswith("https://"):
        return settings.PUBLIC_URL
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
