"""The connections page."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from config.lib.rates import spend
from config.lib.refusals import Refusal
from players.authentication import player_of
from territory.models import World
from trails.sources.recordings import sports

from . import connecting
from .forms import ConnectionForm, SportsForm
from .models import Arrival, Connection
from .wording import TROUBLES, describe

LISTED = 20
# For one player: (checks that they ask for, seconds).
CHECKS = (30, 3600)


@require_safe
@never_cache
@login_required
def connections(request: HttpRequest) -> HttpResponse:
    return _page(request)


@require_POST
@never_cache
@login_required
def connect(request: HttpRequest) -> HttpResponse:
    if not settings.INTERVALS_URL:
        raise Refusal("connections_off", _("This server does not connect to intervals.icu."), status=403)
    player = player_of(request)
    form = ConnectionForm(player, Connection.objects.filter(player=player).exists(), request.POST)
    if not form.is_valid():
        return _page(request, form)
    spend("checks", player.pk, *CHECKS)
    world = get_object_or_404(connecting.worlds_for(player), slug=form.cleaned_data["world"])
    connecting.connect(player, world, form.cleaned_data["key"])
    return redirect("connections")


@require_POST
@login_required
def check(request: HttpRequest) -> HttpResponse:
    spend("checks", player_of(request).pk, *CHECKS)
    connecting.check_soon(player_of(request))
    return redirect("connections")


@require_POST
@login_required
def disconnect(request: HttpRequest) -> HttpResponse:
    connecting.disconnect(player_of(request))
    messages.success(request, _("Your key is deleted. The land that your outings gained stays."))
    return redirect("connections")


@require_POST
@login_required
def choose_sports(request: HttpRequest) -> HttpResponse:
    if (form := SportsForm(request.POST)).is_valid():
        sports.choose(player_of(request).pk, set(form.cleaned_data["sports"]))
        messages.success(request, _("Your sports are saved."))
    return redirect("connections")


def _page(request: HttpRequest, form: ConnectionForm | None = None) -> HttpResponse:
    player = player_of(request)
    worlds, chosen = World.objects.open_to(player), sports.sports_of(player.pk)
    connection = Connection.objects.filter(player=player).select_related("world").first()
    arrivals = player.arrivals.filter(world__in=worlds).exclude(state=Arrival.State.TAKEN, upload=None)
    listed = list(arrivals.select_related("upload__world")[:LISTED])
    context: dict[str, object] = {
        "is_offered": bool(settings.INTERVALS_URL),
        "connection": connection,
        "form": form or ConnectionForm(player, connection is not None),
        "sports": [(sport, name, sport in chosen) for sport, name in sports.NAMES.items()],
        "arrivals": [describe(arrival) for arrival in listed],
        "is_playing": any(arrival.followed for arrival in listed),
    }
    if connection and settings.INTERVALS_URL:
        context |= {
            "world": connection.world if connection.world in worlds else None,
            "trouble": TROUBLES.get(connection.trouble),
            "needs_key": connection.trouble in (Connection.Trouble.BAD_KEY, Connection.Trouble.LOST_KEY),
            "is_checking": connection.checking and connection.quiet_until <= timezone.now(),
            "next_check": max(connection.due_at, connection.quiet_until),
        }
    return render(request, "connections/home.html", context)
