"""The devices page."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from players.authentication import player_of
from territory.models import World
from territory.worlds.access import world_for

from .devices import add_device, report
from .setups import setups


class DeviceForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=60, initial=gettext_lazy("My phone"))
    world = forms.SlugField()


@never_cache
@login_required
def devices(request: HttpRequest, slug: str = "") -> HttpResponse:
    player, form = player_of(request), DeviceForm(request.POST or None, label_suffix="")
    worlds = World.objects.visible_to(player)
    context: dict[str, object] = {"form": form, "worlds": worlds, "chosen": slug}
    if form.is_valid():
        world = world_for(player, form.cleaned_data["world"])
        device, token = add_device(world, player, form.cleaned_data["name"])
        site = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
        # Shown in this answer alone: a redirect would have to store the token somewhere.
        context |= {"new": device, "token": token, "setups": setups(site, token)}
    own = player.devices.select_related("world")
    context["devices"] = [(report(one), one.world if one.world in worlds else None) for one in own]
    return render(request, "trails/devices.html", context)


@require_POST
@login_required
def revoke(request: HttpRequest, device_id: int) -> HttpResponse:
    get_object_or_404(player_of(request).devices, pk=device_id).delete()
    messages.success(request, _("The device's token no longer works."))
    return redirect("devices")
