"""What a match adds to intake: only fixes made while its clock ran count, and the organiser sees them all."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import orjson

from config.lib.sql import array, query
from territory.games.turns import Json
from territory.models import Match, World
from territory.rules.matches.timing import RUNNING, Clock
from territory.rules.outings import Diary, Walking
from territory.rules.sphere import distance_m
from territory.rules.walking import Fences, Fix, Progress

from .walkers import State

NOT_RUNNING, NO_TEAM = "not_running", "no_team"
# Outside play the organiser sees only those this near the field: a player may open the lobby at home.
AROUND_M = 200
NOTED = ("gps", "lat", "lng", "accuracy", "outside", "seen_at", "spell", "metres")


@dataclass
class _Place:
    """`row` has the entrant's columns. `spell` and `walked` are of a delivery that may yet be refused."""

    row: Json
    clock: Clock
    is_closed: bool
    radius_m: float
    spell: int = 0
    walked: dict[int, float] = field(default_factory=dict)


class Gate:
    """For the deliveries of one transaction, whose players are locked."""

    def __init__(self, walkers: Collection[tuple[int, int]], now: float) -> None:
        self._now = now
        self._places: dict[tuple[int, int], _Place] = {}
        self._noted: dict[int, Json] = {}
        if not walkers:
            return
        for world_id, player_id, stage, radius_m, starts_at, ends_at, paused_at, pauses, *row in query(
            f"""SELECT e.match_id, e.player_id, stage, radius_m, starts_at, ends_at, paused_at, pauses,
                       e.id, {", ".join(NOTED)}
                FROM territory_entrant e JOIN territory_match m ON m.world_id = e.match_id
                WHERE e.match_id = ANY(%s::bigint[]) AND e.player_id = ANY(%s::bigint[])""",
            [array({world for world, _ in walkers}), array({player for _, player in walkers})],
        ):
            self._places[world_id, player_id] = _Place(
                dict(zip(("id", *NOTED), row, strict=True)),
                Clock(starts_at, ends_at, paused_at, orjson.loads(pauses)),
                stage not in Match.OPEN_STAGES,
                radius_m,
            )

    def advance(self, who: tuple[int, int], fixes: Sequence[Fix], state: State) -> Progress:
        """A pause is a Stop for everybody, so the way that somebody goes during one lays nothing."""
        walk, now, rules = state.walk, self._now, (state.diary.limits, state.diary.fences)
        place = self._places.get(who)
        if place is None:
            return Progress([], [(fix, NO_TEAM) for fix in fixes])
        place.spell, place.walked = place.row["spell"], _walked(state.diary)

        def spell_of(fix: Fix) -> int | None:
            return None if place.is_closed else place.clock.spell_of(fix.time, now)

        parts = []
        for spell, run in groupby(sorted(fixes, key=lambda fix: fix.time), spell_of):
            if spell is None:
                parts.append(Progress([], [(fix, NOT_RUNNING) for fix in run]))
                continue
            if spell > place.spell:
                place.spell = spell
                parts.append(walk.stop(None, now, *rules))
            parts.append(walk.advance(list(run), now, *rules))
        if not fixes or walk.waiting:
            parts.append(walk.advance([], now, *rules))
        return Progress(
            [leg for part in parts for leg in part.legs], [one for part in parts for one in part.verdicts]
        )

    def note(self, world: World, player_id: int, fixes: Sequence[Fix], diary: Diary) -> None:
        """For a delivery that has been taken."""
        place = self._places.get((world.pk, player_id))
        if place is None or place.is_closed:
            return
        row = self._noted[place.row["id"]] = place.row
        row["spell"] = place.spell
        row["metres"] += sum(max(0, now - place.walked.get(key, 0)) for key, now in _walked(diary).items())
        newest = max(fixes, key=lambda fix: fix.time, default=None)
        if newest and min(newest.time, self._now) >= (row["seen_at"] or 0):
            row.update(self._sighting(world, place, newest, diary.fences))

    def store(self) -> None:
        if self._noted:
            changes = ", ".join(f"{column} = noted.{column}" for column in NOTED)
            query(
                f"""UPDATE territory_entrant e SET {changes}
                    FROM json_populate_recordset(NULL::territory_entrant, %s) noted WHERE e.id = noted.id""",
                [orjson.dumps(list(self._noted.values())).decode()],
            )

    def _sighting(self, world: World, place: _Place, fix: Fix, fences: Fences) -> Json:
        spot = fix.lat, fix.lng
        is_near = distance_m(spot, (world.start_lat, world.start_lng)) <= place.radius_m + AROUND_M
        is_quiet = fences.is_quiet(spot)
        shown = not is_quiet and (is_near or place.clock.state(self._now) == RUNNING)
        return {
            "gps": "weak" if (fix.accuracy or 0) > world.max_accuracy_m else "good",
            "lat": fix.lat if shown else None,
            "lng": fix.lng if shown else None,
            "accuracy": fix.accuracy,
            "outside": not is_quiet and fences.is_outside(spot),
            "seen_at": min(fix.time, self._now),
        }


def _walked(diary: Diary) -> dict[int, float]:
    """The metres of each walk so far, measured in strides so that a phone that lies still adds none."""
    ended = [one for one in diary.happened.played if isinstance(one, Walking)]
    return {walking.key: walking.metres for walking in (*ended, *diary.outings)}
