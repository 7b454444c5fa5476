"""The cache, which lives in the broker."""

from contextlib import suppress
from functools import cache
from typing import Any

from django.core.cache.backends.redis import RedisCache
from redis import ConnectionPool, RedisError


class SharedPool(ConnectionPool):
    """Django makes a cache for each request and each socket, and each would keep a connection of its own."""

    @classmethod
    @cache
    def from_url(cls, url: str, **options: Any) -> ConnectionPool:  # type: ignore[override]
        return ConnectionPool.from_url(url, **options)


class ForgetfulCache(RedisCache):
    """While the broker is down it acts as if empty. django-allauth counts its limits in it, unguarded."""

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        with suppress(RedisError):
            return super().get(key, default, version)
        return default

    def add(self, *args: Any, **options: Any) -> bool:
        with suppress(RedisError):
            return super().add(*args, **options)
        return True

    def set(self, *args: Any, **options: Any) -> None:
        with suppress(RedisError):
            super().set(*args, **options)

    def delete(self, *args: Any, **options: Any) -> bool:
        with suppress(RedisError):
            return super().delete(*args, **options)
        return False
