"""The Progress page, and the forms that set goals."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from clans.forms import cleaned
from clans.models import Clan
from config.lib.units import unit_metres
from players.authentication import player_of

from . import badges, goals
from .efforts import efforts_of
from .forms import ClanGoalForm, GoalForm
from .weeks import longest_streak, streak, weeks_lived

WEEKS_SHOWN = 6


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def progress(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = GoalForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        goals.set_goal(player, **form.cleaned_data)
        messages.success(request, _("The goal is saved."))
        return redirect("progress")
    efforts = efforts_of(player)
    weeks = weeks_lived(player, efforts)
    week, shown, every_badge = weeks[-1], weeks[-WEEKS_SHOWN:], badges.badges_of(efforts, weeks)
    amount = week.goal.amount / (1 if week.by_days else unit_metres())
    form.initial = {"measure": week.goal.measure, "amount": f"{round(amount, 1):g}"}
    context = {
        "form": form,
        "week": week,
        "streak": streak(weeks),
        "weeks": shown[::-1],
        "most_metres": max(one.metres for one in shown),
        "longest": max(efforts, key=lambda effort: effort.metres, default=None),
        "largest": max(efforts, key=lambda effort: effort.gained_m2, default=None),
        "best_week": max(weeks, key=lambda one: one.metres),
        "longest_streak": longest_streak(weeks),
        "badges": sorted(every_badge, key=lambda badge: not badge.earned),
        "next_badge": badges.nearest(every_badge),
    }
    return render(request, "progress/progress.html", context, status=400 if form.errors else 200)


@require_POST
@login_required
def clan_goal(request: HttpRequest, clan_id: int) -> HttpResponse:
    clan = get_object_or_404(Clan, pk=clan_id)
    distance = cleaned(ClanGoalForm(request.POST))["distance"] or 0
    goals.set_clan_goal(clan, player_of(request), distance * unit_metres())
    messages.success(request, _("The goal is saved."))
    return redirect(clan)
