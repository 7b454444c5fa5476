"""Django's own errors, as a page for people and in the API's shape for programs."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from .lib.errors import is_outage, unavailable
from .lib.refusals import Refusal


def _answer(request: HttpRequest, reason: str, message: str, status: int) -> HttpResponse:
    if request.path.startswith(("/api/", "/track/")):
        return JsonResponse(Refusal(reason, message).as_json(), status=status)
    if status in (400, 500, 503):  # the frame of a page needs a valid host and the database
        return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
    return render(request, "error.html", {"message": message}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _(
        "The request is malformed or too large, or is for a host name that this server does not know."
    )
    return _answer(request, "bad_request", message, 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer(request, "permission_denied", _("You may not do that."), 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer(request, "not_found", _("There is nothing at this address."), 404)


def server_error(request: HttpRequest) -> HttpResponse:
    """A database that is away, or a full disk, is no fault of the page."""
    if is_outage(sys.exception()):
        refusal = unavailable()
        response = _answer(request, refusal.reason, str(refusal.message), refusal.status)
        response["Retry-After"] = str(refusal.retry_after)
        return response
    return _answer(request, "server_error", _("Something went wrong on the server. Please try again."), 500)
