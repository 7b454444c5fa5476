"""Keeps a suspended player's login from acting, and shows any refusal as a page or as JSON."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from config.lib.refusals import Refusal

from .authentication import note_presence, refuse_if_suspended
from .models import Player

# A suspended player can still log out, read in their language, and fetch or delete their data.
OPEN_WHILE_SUSPENDED = ("/account", "/language", "/jsi18n.js", "/manifest.webmanifest", "/healthz")


class SuspensionMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            if not request.path_info.startswith(OPEN_WHILE_SUSPENDED) and isinstance(request.user, Player):
                refuse_if_suspended(request.user)
                note_presence(request.user)
        except Refusal as refusal:
            return answer(request, refusal, "account/suspended.html")
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return answer(request, error) if isinstance(error, Refusal) else None


def answer(request: HttpRequest, refusal: Refusal, template: str = "account/refused.html") -> HttpResponse:
    response: HttpResponse
    if request.path_info.startswith(("/api/", "/track/")):
        response = JsonResponse(refusal.as_json(), status=refusal.status)
    else:
        response = render(request, template, {"refusal": refusal}, status=refusal.status)
    if refusal.retry_after is not None:
        response["Retry-After"] = str(refusal.retry_after)
    return response
