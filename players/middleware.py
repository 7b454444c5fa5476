"""Keeps a suspended player's login from acting."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from .authentication import refuse_if_suspended
from .models import Player
from .refusals import Refusal


class SuspensionMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            if isinstance(request.user, Player):
                refuse_if_suspended(request.user)
        except Refusal as refusal:
            return JsonResponse(refusal.as_json(), status=refusal.status)
        return None
