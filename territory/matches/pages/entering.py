"""The page behind a team's QR code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from config.lib.refusals import Refusal
from territory.matches import joining, limits
from territory.rules.matches.timing import FINISHED


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    team = joining.team_with(request, code)
    world = team.match.world
    if joining.place_of(request.user, team.match):
        return redirect("play", world.slug)
    nickname, refusal = request.POST.get("nickname", ""), None
    if request.method == "POST":
        try:
            joining.join_in_browser(request, team, nickname)
        except Refusal as error:
            refusal = error
        else:
            return redirect("play", world.slug)
    context = {
        "world": world,
        "team": team,
        "over": team.match.state() == FINISHED,
        "nickname": nickname,
        "refusal": refusal,
        "limits": limits,
    }
    return render(request, "matches/join.html", context, status=refusal.status if refusal else 200)
