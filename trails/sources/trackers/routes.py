"""The addresses that tracker apps post to.

An app's queue stops at any refusal, or loses the message. So whatever comes with a good token is
acknowledged, and passing trouble is a 503, which every app retries, GPSLogger three times.
"""

from base64 import b64decode
from contextlib import suppress

from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from config.lib import clock
from config.lib.errors import unavailable
from config.lib.rates import spend
from config.lib.refusals import Refusal

from . import devices, wire

# For one device: (messages, seconds). A day's backlog comes one position at a time.
MESSAGES = (12_000, 60)

# The reader, and the reply that tells the app to forget the message.
PROTOCOLS: dict[str, tuple[wire.Reader, str]] = {
    "osmand": (wire.read_osmand, ""),
    "owntracks": (wire.read_owntracks, "[]"),
    "overland": (wire.read_overland, '{"result":"ok"}'),
}


def _tokens(request: HttpRequest) -> list[str]:
    scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            secret = b64decode(secret).decode(errors="replace")
    return [*secret.split(":", 1), request.GET.get("token", ""), request.GET.get("id", "")]


@csrf_exempt
@never_cache
@require_http_methods(["GET", "POST", "PUT"])
def track(request: HttpRequest, protocol: str) -> HttpResponse:
    read, reply = PROTOCOLS[protocol]
    message = wire.Message(clock.now(), _tokens(request))
    try:
        read(message, {key: request.GET.get(key, "") for key in request.GET}, request.body)
    except RequestDataTooBig:
        message.skip("too_many")
    try:
        device = devices.device_for(message.ids)
        spend("tracker", device.pk, *MESSAGES)
        devices.receive(device, message)
    except (OperationalError, InterfaceError):
        raise unavailable() from None
    except Refusal as refusal:
        if refusal.status != 401:
            refusal.status = 503
        raise
    return HttpResponse(reply, content_type="application/json" if reply else "text/plain")
