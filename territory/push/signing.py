"""The token by which a push service knows the sender (RFC 8292). Apple's is the strictest about it."""

import re
import time
from email.utils import parseaddr
from threading import Condition
from urllib.parse import urlsplit

from cachetools import TTLCache, cached
from django.conf import settings
from py_vapid import Vapid

from .services import private_key

# Apple wants a token that ends within a day, and no more than one new one an hour.
LIFE_S = 12 * 3600
APPLE = ".push.apple.com"
NOT_PUBLIC = (".localhost", ".local", ".localdomain", ".internal", ".lan", ".test", ".invalid", ".home.arpa")


def authorization(origin: str) -> dict[str, str]:
    return _signed(origin, public_contact() or f"mailto:{_sender()}")


def accepts_contact(origin: str) -> bool:
    """Apple refuses every message from a host that gives only a local name. The others do not mind."""
    return not origin.endswith(APPLE) or public_contact() is not None


def public_contact() -> str | None:
    """Where a push service can find the host."""
    site = urlsplit(settings.PUBLIC_URL)
    if site.scheme == "https" and _is_public(site.hostname or ""):
        return f"https://{site.hostname}"
    return f"mailto:{_sender()}" if _is_public(_sender().rpartition("@")[2].lower()) else None


def _sender() -> str:
    return parseaddr(settings.DEFAULT_FROM_EMAIL)[1]


def _is_public(host: str) -> bool:
    return re.search(r"\.[a-z][a-z0-9-]+\Z", host) is not None and not f".{host}".endswith(NOT_PUBLIC)


@cached(TTLCache(256, LIFE_S / 2, timer=lambda: time.time()), condition=Condition())
def _signed(origin: str, contact: str) -> dict[str, str]:
    claims = {"aud": origin, "sub": contact, "exp": int(time.time()) + LIFE_S}
    return dict(Vapid(private_key(), conf={"no-strict": True}).sign(claims))
