"""Addresses that are handed to other people's devices."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

THIS_MACHINE = {"localhost", "127.0.0.1", "::1"}


def origin(request: HttpRequest) -> str:
    """The public address if there is one, since the organiser may sit at the server itself."""
    return str(settings.PUBLIC_URL) or f"{request.scheme}://{request.get_host()}"


def phones_can_use(address: str) -> bool:
    """A phone gives its position only over HTTPS, and to a phone "localhost" is the phone."""
    parts = urlsplit(address)
    return parts.scheme == "https" and parts.hostname not in THIS_MACHINE
