"""Whether a file that reads well can count in this world, now."""

from datetime import timedelta

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clans.sides import side_of
from territory import clock
from territory.models import PlayedCommand, QueuedCommand, Standing, World
from territory.rules.walking.walk import CLOCK_SKEW_S

from .models import Upload
from .readers import Unusable

ROLLOVER_S = 1024 * 7 * 86_400
ROUNDING = timedelta(seconds=2)


def check_age(world: World, time: float, slack: float = 0) -> None:
    """`slack` is how far off the time may be, if it is only an estimate."""
    age, words = clock.now() - time, {"date": date_format(clock.moment(time), "DATETIME_FORMAT")}
    if age < -CLOCK_SKEW_S - slack:
        message = _("This is dated %(date)s UTC, which is in the future. Check the device's clock.")
        raise Unusable("future", message % words)
    if world.max_age_s is None or age <= world.max_age_s:
        return
    sentences = [
        _("This is from %(date)s UTC, which is too old: only the last %(hours)s h count in this world.")
        % {**words, "hours": f"{world.max_age_s / 3600:.3g}"},
        _("A practice world takes any age."),
    ]
    if age > ROLLOVER_S - world.max_age_s:
        sentences.append(
            _("If the date is 19.6 years early, the device's clock has the GPS week rollover fault.")
        )
    raise Unusable("too_old", " ".join(sentences))


def check_new(upload: Upload, start: float, end: float) -> None:
    """The walk would ignore every point anyway, but this says so in one sentence, and founds nothing."""
    first, last = clock.moment(start), clock.moment(end)
    same = Upload.objects.filter(
        player_id=upload.player_id,
        world_id=upload.world_id,
        state=Upload.State.SENT,
        started_at__range=(first - ROUNDING, first + ROUNDING),
        ended_at__range=(last - ROUNDING, last + ROUNDING),
    )
    if same.exists():
        raise Unusable("duplicate", _("You have already uploaded this recording here. It counts once."))


def check_unused(upload: Upload) -> None:
    """In a real world a photo stands for one point, or it would cut again and again from the sofa."""
    if upload.world.practice:
        return
    earlier = Upload.objects.filter(
        player_id=upload.player_id, world_id=upload.world_id, photo_times__overlap=upload.photo_times
    )
    for one in earlier:
        moves = PlayedCommand.objects.filter(one.among_commands("id")).order_by("id")
        results = zip(one.photo_times, moves.values_list("result", flat=True), strict=False)
        if any(time in upload.photo_times and result == "played" for time, result in results):
            raise Unusable(
                "duplicate", _("One of these photos has already stood for a point. It counts once.")
            )


def is_landless(upload: Upload) -> bool:
    """Not while a command of theirs waits, since that may be a founding."""
    if QueuedCommand.objects.filter(world_id=upload.world_id, player_id=upload.player_id).exists():
        return False
    side = side_of(upload.player_id)
    return not Standing.objects.filter(world_id=upload.world_id, side_id=side, pieces__gt=0).exists()


def founds(upload: Upload) -> bool:
    return upload.world.practice and (is_landless(upload) if upload.found is None else upload.found)
