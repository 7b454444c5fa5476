"""Allowances: so many calls in so many seconds.

The counts live in the broker. While it is down calls go through, since play must not depend on it.
DRF's throttles would not do: calls that come at once slip past their count, and sockets have no request.
"""

import math
import time
from contextlib import suppress
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import ngettext
from redis import RedisError

from .refusals import Refusal

# (calls, seconds). One address may be a whole school, or a script that fills a test server.
SIGNUPS_BY_ADDRESS = (1000, 600)
LOGINS_BY_ADDRESS = (1000, 600)
# Counted by address too, so that a stranger's guesses do not lock the owner out.
WRONG_PASSWORDS_BY_NAME_AND_ADDRESS = (10, 300)
WRONG_PASSWORDS_BY_NAME = (200, 3600)


def address_of(request: HttpRequest) -> str:
    """The caller's address. The ASGI server has already applied a trusted proxy's headers.

    In IPv6 a household has a whole /64 and may call from any address in it, so that counts as one.
    """
    address = str(request.META.get("REMOTE_ADDR", ""))
    try:
        long = IPv6Address(address)
    except ValueError:
        return address
    return str(long.ipv4_mapped or IPv6Network((int(long), 64), strict=False))


def spend(name: str, who: object, limit: int, seconds: int) -> None:
    """Counts one call by `who`, and refuses it if it is past the limit of the present window."""
    key, wait = _window(name, who, seconds)
    try:
        calls = 1 if cache.add(key, 1, seconds) else cache.incr(key)
    except (RedisError, ValueError):  # ValueError: the count expired between the two calls
        return
    if calls > limit:
        message = ngettext(
            "That is too many tries. Try again in %(wait)d second.",
            "That is too many tries. Try again in %(wait)d seconds.",
            wait,
        )
        raise Refusal("too_many_requests", message % {"wait": wait}, status=429, retry_after=wait)


def refund(name: str, who: object, seconds: int) -> None:
    """Takes back a call that turned out not to count."""
    with suppress(RedisError, ValueError):
        cache.decr(_window(name, who, seconds)[0])


def _window(name: str, who: object, seconds: int) -> tuple[str, int]:
    """The key of the present window, and the seconds left in it."""
    number, elapsed = divmod(time.time(), seconds)
    return f"rate:{name}:{sha256(str(who).encode()).hexdigest()[:32]}:{number:.0f}", math.ceil(
        seconds - elapsed
    )
