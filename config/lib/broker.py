"""The broker, for what may be lost: wake-ups, broadcasts and short-lived flags."""

from functools import cache

from django.conf import settings
from kombu.exceptions import OperationalError
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

BROKER_ERRORS = (RedisError, OperationalError, OSError)


@cache
def broker() -> Redis:
    """A client that fails fast: nothing that it carries is worth making a player wait."""
    return Redis.from_url(settings.REDIS_URL, socket_timeout=2, retry=Retry(NoBackoff(), 1))


# A flag with more time left than it was given has seen the broker's clock set back, and counts as over.
_RAISE_FLAG = """local left = redis.call('pttl', KEYS[1])
                 if left >= 0 and left <= tonumber(ARGV[1]) then return false end
                 return redis.call('set', KEYS[1], 1, 'px', ARGV[1])"""


def first_within(name: str, seconds: float) -> bool:
    """True for one caller, among all processes, in each stretch of that length."""
    return bool(broker().eval(_RAISE_FLAG, 1, name, str(round(seconds * 1000))))
