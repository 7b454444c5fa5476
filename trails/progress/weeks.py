"""Weeks, their goals, and streaks of goals met. A week begins on the player's own Monday."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby, takewhile

from django.utils import timezone

from players.models import Player

from .efforts import Effort
from .models import Goal

WEEK = timedelta(weeks=1)
FIRST_GOAL_DAYS = 2
# Distances are shown to a tenth of a mile at worst, and "10.0 of 10.0" must count as met.
_ROUNDING_M = 81


@dataclass(frozen=True)
class Week:
    monday: date
    goal: Goal
    efforts: Sequence[Effort]

    @property
    def metres(self) -> float:
        return sum(effort.metres for effort in self.efforts)

    @property
    def gained_m2(self) -> float:
        return sum(effort.gained_m2 for effort in self.efforts)

    @property
    def days(self) -> list[tuple[date, bool]]:
        """Each of the seven, and whether the player was out on it."""
        out = {effort.day for effort in self.efforts}
        return [(day := self.monday + timedelta(days=offset), day in out) for offset in range(7)]

    @property
    def by_days(self) -> bool:
        return self.goal.measure == Goal.Measure.DAYS

    @property
    def done(self) -> float:
        return len({effort.day for effort in self.efforts}) if self.by_days else self.metres

    @property
    def left(self) -> float:
        return self.goal.amount - self.done

    @property
    def met(self) -> bool:
        return self.left <= (0 if self.by_days else _ROUNDING_M)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def weeks_of(efforts: Sequence[Effort], goals: Sequence[Goal], today: date) -> list[Week]:
    """Every week from the first outing's to this one. `goals` has the oldest first."""
    last = monday_of(today)
    by_week = defaultdict(list)
    for effort in efforts:
        by_week[min(monday_of(effort.day), last)].append(effort)
    first = min(by_week, default=last)
    default = Goal(measure=Goal.Measure.DAYS, amount=FIRST_GOAL_DAYS)
    return [
        Week(
            monday, next((goal for goal in reversed(goals) if goal.since <= monday), default), by_week[monday]
        )
        for monday in (first + WEEK * count for count in range((last - first) // WEEK + 1))
    ]


def weeks_lived(player: Player, efforts: Sequence[Effort]) -> list[Week]:
    return weeks_of(efforts, list(Goal.objects.filter(player=player).order_by("since")), timezone.localdate())


def streak(weeks: Sequence[Week]) -> int:
    """The week under way adds to it once its goal is met, and cannot break it."""
    *past, this = weeks
    return len(list(takewhile(lambda week: week.met, reversed(past)))) + this.met


def longest_streak(weeks: Sequence[Week]) -> int:
    return max((len(list(run)) for met, run in groupby(week.met for week in weeks) if met), default=0)
