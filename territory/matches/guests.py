"""Keeps a guest's browser in their match. A guest's token is held there by `BearerAuthentication`."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin

from players.guests import is_open_to_guests, not_for_guests
from players.middleware import answer
from players.models import Player

from .access import matches_of


class GuestMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        # The route comes first: /healthz must answer without reading a login from the database.
        if is_open_to_guests(request.resolver_match):
            return None
        if not (isinstance(user := request.user, Player) and user.is_guest):
            return None
        is_page = request.method in ("GET", "HEAD") and not request.path_info.startswith(("/api/", "/track/"))
        if is_page and (match := matches_of(user).first()):
            return HttpResponseRedirect(match.get_absolute_url())
        return answer(request, not_for_guests())
