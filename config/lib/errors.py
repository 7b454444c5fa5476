"""Every error of the API has one shape: a reason and a message."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.response import Response

from .disks import is_disk_full
from .refusals import Refusal


def first_fault(detail: Any, path: str = "") -> str:
    """The first of a serializer's nested complaints, with the field that it is about."""
    if isinstance(detail, dict):
        field, inner = next(iter(detail.items()))
        return first_fault(inner, path if field == "non_field_errors" else f"{path}.{field}".lstrip("."))
    if isinstance(detail, list):
        return first_fault(next(inner for inner in detail if inner), path)
    return f"{path}: {detail}" if path else str(detail)


def is_outage(error: BaseException | None) -> bool:
    return isinstance(error, OperationalError | InterfaceError) or (
        isinstance(error, OSError) and is_disk_full(error)
    )


def unavailable() -> Refusal:
    message = _("The server cannot store that just now. Try again in a moment.")
    return Refusal("unavailable", message, status=503, retry_after=2)


def as_refusal(error: Exception) -> Refusal | None:
    match error:
        case Refusal():
            return error
        case Http404():
            return as_refusal(exceptions.NotFound())
        case PermissionDenied():
            return as_refusal(exceptions.PermissionDenied())
        case _ if is_outage(error):
            return unavailable()
        case exceptions.APIException():
            code = getattr(error.detail, "code", error.default_code)
            wait = getattr(error, "wait", None)
            return Refusal(code, first_fault(error.detail), status=error.status_code, retry_after=wait)
    return None


def as_response(error: Exception, context: dict[str, Any]) -> Response | None:
    refusal = as_refusal(error)
    if refusal is None:
        return None
    response = Response(refusal.as_json(), status=refusal.status)
    if refusal.retry_after is not None:
        response["Retry-After"] = str(refusal.retry_after)
    if refusal.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response
