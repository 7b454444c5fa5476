"""The address to which a device sends whole recordings. Its answer tells nothing of the player."""

from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, cast

from django.db import InterfaceError, OperationalError, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from config.lib.errors import unavailable
from config.lib.rates import spend
from config.lib.refusals import Refusal
from trails.sources.recordings.api import UPLOADS
from trails.sources.trackers.devices import device_for, may_play
from trails.sources.trackers.models import Device

from .arrivals import upload_file
from .models import Arrival


@csrf_exempt
@never_cache
@require_http_methods(["POST", "PUT"])
def take_file(request: HttpRequest, token: str) -> HttpResponse:
    try:
        device = device_for([token])
        if not may_play(device.player, device.world):
            raise Refusal("barred", _("This device's owner cannot play in its world now."), status=403)
        spend("uploads", device.player_id, *UPLOADS)
        Device.objects.filter(pk=device.pk).update(heard_at=timezone.now(), last_counts={})
        _receive(request, device)
    except (OperationalError, InterfaceError):
        raise unavailable() from None
    return JsonResponse({"state": "queued"}, status=202)


def _receive(request: HttpRequest, device: Device) -> None:
    """An app seldom shows the answer, so a refusal is kept for the connections page."""
    arrival = Arrival(player=device.player, world=device.world, sender=device.name)
    try:
        with TemporaryFile() as file:
            copyfileobj(_content(request), file)
            with transaction.atomic():
                arrival.upload = upload_file(device.world, device.player, file, device.name)
                arrival.state, arrival.followed = Arrival.State.TAKEN, True
                arrival.save()
    except Refusal as refusal:
        arrival.state, arrival.message = Arrival.State.REFUSED, str(refusal.message)
        arrival.save()
        raise


def _content(request: HttpRequest) -> IO[bytes]:
    """The body, or a form's file under any name. Senders label a bare body with every other type."""
    if request.content_type != "multipart/form-data":
        return cast(IO[bytes], request)
    files = [file for name in request.FILES for file in request.FILES.getlist(name)]
    if len(files) != 1:
        raise Refusal("one_at_a_time", _("Send one file: as the body, or in a form by POST."), status=400)
    return cast(IO[bytes], files[0])
