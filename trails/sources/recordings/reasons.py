"""Why a recording that could be read made no outing, and what would work."""

from collections import Counter

from django.db.models import Sum
from django.utils.translation import gettext_lazy as _

from territory.games.turns import Json
from trails.logbook.reasons import too_short
from trails.models import Tally

from .models import Upload

# By the verdict on its points.
SENTENCES = {
    "duplicate": _("You have already played this walk here, live or from another file. It counts once."),
    "riding": _("This recording is faster than anybody runs. Only what you cover on foot counts."),
    "quiet": _(
        "This recording lies in your quiet zones, where nothing counts. "
        "If it should count, remove the zone and send it again."
    ),
    "outside": _("This recording lies outside this world's area. Send it to another world."),
    "inaccurate": _("The positions in this recording are not accurate enough to count."),
    "outlier": _("The positions in this recording leap about, so it shows no way that you walked."),
    "too_old": _("This recording is too old to count here. A practice world takes any age."),
    "past_season": _("This recording belongs to a season whose standings are already final."),
}


def skipped_of(upload: Upload) -> Counter[str]:
    its = Tally.objects.filter(world_id=upload.world_id, player_id=upload.player_id, source=upload.source)
    return Counter(upload.skipped) + Counter(dict(its.values_list("verdict").annotate(Sum("count"))))


def why_no_outing(upload: Upload) -> Json:
    """What befell most of its points. If they were played, they went too short a way."""
    ignored = Counter(
        {verdict: count for verdict, count in skipped_of(upload).items() if verdict in SENTENCES}
    )
    for verdict, count in ignored.most_common(1):
        if count >= upload.points - ignored.total():
            return {"reason": verdict, "message": str(SENTENCES[verdict])}
    return too_short()
