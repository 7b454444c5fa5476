"""Where a phone's share sheet sends recordings, once the app is installed."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from config.lib.rates import spend
from config.lib.refusals import Refusal
from players.authentication import player_of
from trails.sources.recordings.accepting import accept
from trails.sources.recordings.api import UPLOADS

from .connecting import usual_world


@csrf_exempt
@never_cache
@login_required
def take_shared(request: HttpRequest) -> HttpResponse:
    """Logging in leads back here without the files, which then have to be shared again."""
    if request.method == "POST" and _is_from_another_site(request):
        raise Refusal("forbidden", _("Another site cannot send recordings for you."), status=403)
    player, files = player_of(request), request.FILES.getlist("file")
    if not files or not (world := usual_world(player)):
        messages.warning(request, _("No recording came. Share it again, or choose it here."))
        return redirect("uploads")
    uploads = []
    for file in files:
        try:
            spend("uploads", player.pk, *UPLOADS)
            uploads.append(accept(world, player, [file], found=False, do="", ask=False))
        except Refusal as refusal:
            messages.error(request, f"{file.name}: {refusal.message}")
    return redirect(uploads[0]) if len(files) == len(uploads) == 1 else redirect("world-uploads", world.slug)


def _is_from_another_site(request: HttpRequest) -> bool:
    """A share sheet has no CSRF token to send, and no origin.

    The login's cookie is SameSite=Lax, so a stranger's form comes without it. That leaves a neighbour
    under the same domain, which the browser names as such.
    """
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    if site is None:
        return origin is not None
    return site == "same-site" or (site == "cross-site" and origin not in (None, "null"))
