"""Whether a file that reads well can count in this world, now."""

from bisect import bisect_right
from datetime import timedelta

from babel.dates import format_timedelta
from django.conf import settings
from django.utils.translation import get_language, to_locale
from django.utils.translation import gettext as _

from config.lib import clock
from config.lib.times import moment
from territory.games import GAMES
from territory.models import QueuedCommand, Standing, World, side_of
from territory.rules.walking.walk import CLOCK_SKEW_S

from .models import Upload
from .readers import Recording, Unusable

ROLLOVER_S = 1024 * 7 * 86_400
# A walk can spare its last few points, if they are no more than this share of it.
FEW_POINTS, FEW_SHARE = 3, 0.05
WIDEST_ZONE_S = 14 * 3600


def spell_span(seconds: float) -> str:
    """In the largest unit of which it has two: 24 hours, 7 days."""
    language = to_locale(get_language() or settings.LANGUAGE_CODE)
    return format_timedelta(timedelta(seconds=seconds), threshold=2, locale=language)


def check_times(world: World, recording: Recording) -> None:
    """One that runs into the future is refused whole, or its rest could never be played."""
    points, now = recording.points, clock.now()
    past = bisect_right(points, now + CLOCK_SKEW_S, key=lambda point: point.time)
    if len(points) - past <= min(FEW_POINTS, FEW_SHARE * len(points)):
        check_age(points[past - 1].time, world.max_age_s)
        return
    end = points[-1].time
    sentences = [_("This recording ends on %(date)s, which is in the future.") % _date(end)]
    if recording.zone_is_missing and end - now < WIDEST_ZONE_S:
        sentences.append(_("Its times name no time zone, so they were read as UTC, but are probably local."))
    else:
        sentences.append(_("Check the device's clock."))
    sentences.append(_("Nothing was played. Send it again with the right times, or once that time has come."))
    raise Unusable("future", " ".join(sentences))


def check_age(time: float, max_age_s: float | None, slack: float = 0) -> None:
    """`slack` is how far off the time may be, if it is only an estimate."""
    age = clock.now() - time
    if age < -CLOCK_SKEW_S - slack:
        message = _("This is dated %(date)s, which is in the future. Check the device's clock.")
        raise Unusable("future", message % _date(time))
    if max_age_s is None or age <= max_age_s:
        return
    sentences = [
        _("This is from %(date)s, which is too old. The age limit in this world: %(span)s.")
        % {**_date(time), "span": spell_span(max_age_s)},
        _("A practice world takes any age."),
    ]
    if age > ROLLOVER_S - max_age_s:
        sentences.append(
            _("If the date is 19.6 years early, the device's clock has the GPS week rollover fault.")
        )
    raise Unusable("too_old", " ".join(sentences))


def _date(time: float) -> dict[str, str]:
    return {"date": moment(clock.moment(time))}


def is_landless(upload: Upload) -> bool:
    """Not while a command of theirs waits, since that may be a founding."""
    if QueuedCommand.objects.filter(world_id=upload.world_id, player_id=upload.player_id).exists():
        return False
    side = side_of(upload.world, upload.player_id)
    return not Standing.objects.filter(world_id=upload.world_id, side_id=side, pieces__gt=0).exists()


def founds(upload: Upload) -> bool:
    """A base shows where the walk began, so unasked there is one only where no land can be won without."""
    world = upload.world
    if upload.found is None:
        return world.practice and not GAMES[world.game].stakes(world) and is_landless(upload)
    return world.practice and upload.found
