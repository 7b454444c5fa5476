"""The page of an invitation."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from players.authentication import player_of
from territory.worlds import invitations


@never_cache
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    world = invitations.invitation_for(request.user, code).world
    if request.method == "POST" and request.user.is_authenticated:
        return redirect(invitations.accept(player_of(request), code))
    if invitations.is_member(request.user, world):
        return redirect(world)
    return render(request, "privacy/invited.html", {"world": world})
