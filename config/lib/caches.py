"""The cache, which lives in the broker."""

from contextlib import suppress
from typing import Any

from django.core.cache.backends.redis import RedisCache
from redis import RedisError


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
