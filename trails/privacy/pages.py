"""The privacy page, and deleting an account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db.models import Value
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from clans.roles import membership_of
from config.lib.units import spell_area
from players.authentication import player_of
from players.forms import PasswordForm
from territory.models import World
from territory.models.doorsteps import RADIUS_M
from territory.worlds.access import describe

from . import ceding, erasure, export, zones
from .api import ZoneSerializer
from .forms import ZoneForm


@never_cache
@login_required
def privacy(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = ZoneForm(request.POST if request.method == "POST" else None, label_suffix="")
    if form.is_valid():
        zone = zones.add_zone(player, **form.cleaned_data)
        if ceding.offers_for(player, zone):
            messages.success(request, _("The quiet zone is in force."))
            return redirect("quiet-zone-land", zone.pk)
        messages.success(request, _("The quiet zone is in force. The map shows where it came to lie."))
        return redirect("privacy")
    world = World.objects.visible_to(player).first()
    drawing = {
        "zones": ZoneSerializer(player.quiet_zones.all(), many=True).data,
        "start": describe(world)["start"] if world else {"lat": 0, "lng": 0},
    }
    context = {
        "form": form,
        "drawing": drawing,
        "room": len(drawing["zones"]) < zones.MAX_ZONES,
        "doorsteps": list(
            player.doorsteps.values("id", "lat", "lng", "private", "used_at", radius_m=Value(RADIUS_M))
        ),
    }
    return render(request, "privacy/home.html", context)


@require_POST
@login_required
def remove_zone(request: HttpRequest, zone_id: int) -> HttpResponse:
    get_object_or_404(player_of(request).quiet_zones, pk=zone_id).delete()
    messages.success(request, _("The quiet zone is removed."))
    return redirect("privacy")


@never_cache
@login_required
def zone_land(request: HttpRequest, zone_id: int) -> HttpResponse:
    player = player_of(request)
    zone = get_object_or_404(player.quiet_zones, pk=zone_id)
    if request.method == "POST":
        if ceding.give_up_land(player, zone):
            messages.success(request, _("The land in the quiet zone is given up."))
        return redirect("privacy")
    land = [(_(offer.world.name), spell_area(offer.area_m2)) for offer in ceding.offers_for(player, zone)]
    return render(request, "privacy/land.html", {"land": land, "membership": membership_of(player)})


@require_safe
@login_required
def download(request: HttpRequest) -> HttpResponse:
    return export.download(player_of(request))


@never_cache
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = PasswordForm(request, request.POST if request.method == "POST" else None)
    if form.is_valid():
        erasure.close_account(player)
        logout(request)
        messages.success(request, _("Your account is deleted."))
        # The browser keeps unsent positions, and pages that name the player.
        return HttpResponseRedirect(reverse("landing"), headers={"Clear-Site-Data": '"storage"'})
    membership = membership_of(player)
    alone = membership and membership.clan.memberships.count() == 1
    return render(request, "privacy/delete.html", {"form": form, "membership": membership, "alone": alone})
