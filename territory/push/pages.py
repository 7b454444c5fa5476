from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from territory.worlds.access import world_for


@require_safe
@login_required
def notifications(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """The switch is for all worlds. Opened from a map, the page leads back to it."""
    return render(request, "push/notifications.html", {"world": slug and world_for(request.user, slug)})
