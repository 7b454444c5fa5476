"""Every route of the URLconf, for tests that must cover a new one."""

from django.urls import get_resolver


def routes(patterns=None, prefix=""):
    """Each as `resolve(path).route` spells it."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + (str(pattern.pattern).removeprefix("^") if prefix else str(pattern.pattern))
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route
