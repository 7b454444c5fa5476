"""What came of an upload."""

from collections.abc import Sequence

from django.db.models import QuerySet, Sum
from django.urls import reverse
from django.utils.translation import gettext as _

from config.lib.units import spell_area
from territory.games import GAMES
from territory.games.turns import Json
from territory.models import PlayedCommand, QueuedCommand
from territory.shards.moves import refusal_of
from trails.intake.verdicts import explained
from trails.logbook.reasons import why_nothing
from trails.outings.models import Outing

from .models import Upload
from .reasons import skipped_of, why_no_outing


def state_of(upload: Upload) -> str:
    """One of queued, reading, playing, done and refused."""
    if upload.state == Upload.State.REFUSED:
        return "refused"
    if upload.state == Upload.State.WAITING:
        return "playing" if upload.sent else "reading" if upload.attempts or upload.points else "queued"
    return "playing" if QueuedCommand.objects.filter(upload.among_commands("id")).exists() else "done"


def outings_of(upload: Upload) -> QuerySet[Outing]:
    return Outing.objects.filter(pk__in=upload.outings).order_by("started_at")


def result_of(upload: Upload) -> Json:
    # Asked first: once it is done, all that is read after it is final.
    state, reason, message = state_of(upload), upload.reason, upload.message
    unplayed = PlayedCommand.objects.filter(upload.among_commands("id")).exclude(result="played")
    if (command := unplayed.order_by("id").first()) and (refusal := refusal_of(upload.world, command)):
        reason, message = refusal.reason, str(refusal.message)
    gained = upload.gains().aggregate(pieces=Sum("pieces", default=0), area_m2=Sum("area_m2", default=0))
    outings = list(outings_of(upload))
    result = {
        "id": upload.pk,
        "url": reverse("api-upload", args=[upload.world.slug, upload.pk]),
        "page": upload.get_absolute_url(),
        "name": upload.name,
        "state": state,
        "progress": round(upload.progress, 2),
        "reason": reason or None,
        "message": message or None,
        "points": upload.points,
        "metres": round(upload.metres),
        "started_at": upload.started_at,
        "damaged": upload.damaged,
        "gained": {"pieces": gained["pieces"], "area_m2": round(gained["area_m2"])},
        "outings": [outing.pk for outing in outings],
        "why": _why(upload, outings) if state == "done" and not reason and not gained["pieces"] else None,
        "skipped": explained(skipped_of(upload)),
    }
    return result | {"summary": _summary(upload, result)}


def _why(upload: Upload, outings: Sequence[Outing]) -> Json | None:
    if GAMES[upload.world.game].drafting:
        return None
    if longest := max(outings, key=lambda outing: outing.metres, default=None):
        return why_nothing(upload.world, longest.void, longest.outcome or {}, longest.gap)
    # One from before there were outings has commands and no key, and nothing tells why it took no land.
    return why_no_outing(upload) if upload.outings else None


def left_draft_open(upload: Upload) -> bool:
    """Whether these are photos that set points, and no photo of them closed the draft."""
    drafting = GAMES[upload.world.game].drafting
    moves = PlayedCommand.objects.filter(upload.among_commands("id"), result=PlayedCommand.Result.PLAYED)
    return bool(
        drafting and not moves.filter(kind=drafting.closes).exists() and moves.filter(kind__in=drafting.sets)
    )


def _summary(upload: Upload, result: Json) -> str:
    area = {"area": spell_area(result["gained"]["area_m2"])}
    if result["state"] not in ("done", "refused"):
        return _("Under way")
    if fault := result["message"] or (result["why"] and result["why"]["message"]):
        return str(fault)
    if not left_draft_open(upload):
        return _("%(area)s gained") % area if result["gained"]["pieces"] else _("No new land this time.")
    if result["gained"]["pieces"]:
        return _("These photos founded a base of %(area)s, and left your triangle open.") % area
    return _("These photos set points, and left your triangle open.")
