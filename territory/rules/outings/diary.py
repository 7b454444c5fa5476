"""Which legs make one outing, and when it is over. The fixes' own times decide."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf
from operator import attrgetter
from typing import Any

from territory.rules.outings.doorsteps import KEY_BITS, Door, Doors
from territory.rules.outings.route import LEAST_M, SETTLED_M, STRIDE_M, WALKED, link_of
from territory.rules.outings.way import Move, Way
from territory.rules.sphere import LatLng, distance_m, further_than
from territory.rules.walking import Circle, Fences, Leg, Limits
from territory.rules.walking.fixes import RIDING, Row, is_recording

SILENCE_S = 900
REST_M = 100
REST_S = 900
# A file says by itself where its outing ends, and hikers take lunch on the way.
RECORDED_REST_S = 3600
# Old fixes come in several deliveries. The next is given this long before the silence after them counts.
NEXT_DELIVERY_S = 5
NEXT_STRETCH_S = 600
MOST_KEPT = 4

OPEN = "open"
SILENT = "silent"  # It has ended, but a late fix may reopen it.
RESTED = "rested"
STOPPED = "stopped"

_PLACES = ("last", "camp", "first", "counted")


@dataclass(slots=True)
class Walking:
    """What is remembered of an outing between two fixes. Its route is stored elsewhere."""

    key: int
    stream: int
    source: str
    heard: float
    first: LatLng
    since: float
    last: LatLng
    until: float
    # Where the last stride that was measured ended, and the distance up to there.
    counted: LatLng
    metres: float
    # The player has been within REST_M of this place since this time.
    camp: LatLng
    camped: float
    state: str = OPEN
    # The outing that ended in the rest which this one follows. It is forgotten when the player sets off.
    after: int | None = None
    # The doorstep at its start and when that was drawn. It is kept once the walk proves to be an outing.
    drawn: Door | None = None
    drawn_at: float = 0.0
    # The doorstep at its end, which goes again if the outing reopens.
    closing: int | None = None
    # The place, the time and the distance before its last ride.
    boarded: tuple[LatLng, float, float] | None = None
    way: Way = field(default_factory=Way)

    @classmethod
    def load(cls, data: dict[str, Any]) -> "Walking":
        outing, (inside, entry) = cls(**data), data["way"]
        outing.first, outing.last = tuple(data["first"]), tuple(data["last"])
        outing.counted, outing.camp = tuple(data["counted"]), tuple(data["camp"])
        outing.drawn = data["drawn"] and Door(*data["drawn"])
        outing.boarded = data["boarded"] and (tuple(data["boarded"][0]), *data["boarded"][1:])
        outing.way = Way(inside, entry and tuple(entry))
        return outing

    def dump(self) -> dict[str, Any]:
        parts = dict(zip(self.__slots__, _FIELDS(self), strict=True))
        parts["drawn"], parts["way"] = self.drawn and list(self.drawn), (self.way.inside, self.way.entry)
        return parts

    @property
    def counts(self) -> bool:
        """Whether it is long enough to be an outing."""
        return self.metres >= LEAST_M or self.metres + distance_m(self.counted, self.last) >= LEAST_M

    @property
    def ends_on_foot(self) -> tuple[LatLng, float]:
        """The last place and time, leaving out the few steps from the bus or the car to the door."""
        if self.boarded and self.metres - self.boarded[2] < LEAST_M:
            return self.boarded[0], self.boarded[1]
        return self.last, self.until

    def add(self, leg: Leg, now: float) -> None:
        link = link_of(leg)
        if link == RIDING:
            self.boarded = (*self.ends_on_foot, self.metres)
        stride = distance_m(self.counted, leg.end)
        if link != WALKED or stride >= STRIDE_M:
            self.metres += stride if link == WALKED else 0
            self.counted = leg.end
        if self.after and distance_m(self.first, leg.end) <= SETTLED_M:
            self.since, self.metres = leg.time, 0.0
        if further_than(self.camp, leg.end, REST_M):
            self.camp, self.camped, self.after = leg.end, leg.time, None
        self.last, self.until, self.source, self.heard = leg.end, leg.time, leg.fix.source, now


_FIELDS = attrgetter(*Walking.__slots__)


@dataclass(slots=True)
class Happenings:
    """`played` is in order, with each outing that ended after its moves. `keys` names each leg's outing.

    `stopped` names those that a stop ended, or would have ended had they still been open.
    """

    played: list[Move | Walking] = field(default_factory=list)
    keys: list[int] = field(default_factory=list)
    stopped: list[int] = field(default_factory=list)


class Diary:
    """One player's latest outings in one world: one for each run of fixes, since sources may overlap."""

    def __init__(self, outings: list[Walking], doors: Doors, limits: Limits, fences: Fences) -> None:
        self.outings = outings
        self.doors, self.limits, self.fences = doors, limits, fences
        self.happened = Happenings()
        for outing in self.outings:
            self._review_door(outing)

    def dump(self) -> Row:
        return [outing.dump() for outing in self.outings]

    @property
    def open(self) -> list[Walking]:
        return [outing for outing in self.outings if outing.state == OPEN]

    @property
    def silent_at(self) -> float | None:
        """When silence will have ended an outing whose end changes anything."""
        return min([outing.until + SILENCE_S for outing in self._ending], default=None)

    @property
    def due(self) -> float | None:
        """When to call `lapse`."""
        return min(map(_due, self._ending), default=None)

    @property
    def _ending(self) -> list[Walking]:
        return [one for one in self.outings if one.state == OPEN and (one.way.entry or one.counts)]

    def hiding(self, outing: Walking) -> list[Door]:
        return [*self.doors.private, outing.drawn] if outing.drawn else self.doors.private

    def follow(self, legs: Sequence[Leg], now: float) -> None:
        oldest = self.limits.trail_age_s
        for leg in legs:
            outing = self._outing_for(leg, now)
            self.happened.keys.append(outing.key)
            moves = outing.way.follow(outing.key, leg, self.hiding(outing), self.limits, self.fences)
            if oldest is None or now - leg.time <= oldest:
                self.happened.played += moves
            if outing.drawn and (outing.metres >= LEAST_M or not outing.drawn.holds(leg.end)):
                self._keep_drawn(outing)
            if leg.time - outing.camped >= (RECORDED_REST_S if is_recording(outing.source) else REST_S):
                self._end(outing, RESTED, now)

    def stop(self, source: str | None, now: float) -> None:
        """Ends the outing of one source, or of every source that is no recording."""
        its = [
            outing
            for outing in self.outings
            if outing.source == source or (source is None and not is_recording(outing.source))
        ]
        named = [outing for outing in its if outing.state == OPEN] or sorted(its, key=_heard)[-1:]
        for outing in named:
            self.happened.stopped += [outing.key, *([outing.after] if outing.after else [])]
        for outing in its:
            self._end(outing, STOPPED, now)

    def lapse(self, now: float, settled_until: float = inf) -> None:
        """A fix that has had no verdict yet may still show that an outing goes on."""
        for outing in self._ending:
            if now >= _due(outing) and settled_until > outing.until + SILENCE_S:
                self._end(outing, SILENT, now)

    def forget_within(self, zone: Circle) -> None:
        """Drops what places an outing inside a new quiet zone. The outing goes on from its other places."""
        for outing in list(self.outings):
            outside = [place for name in _PLACES if not zone.holds(place := getattr(outing, name))]
            if not outside:
                self.outings.remove(outing)
                continue
            if outing.drawn:
                self._keep_drawn(outing)
            for name in _PLACES:
                if zone.holds(getattr(outing, name)):
                    setattr(outing, name, outside[0])
            if outing.boarded and zone.holds(outing.boarded[0]):
                outing.boarded = None
            if outing.way.entry and zone.holds(outing.way.entry):
                outing.way.entry = None

    def _outing_for(self, leg: Leg, now: float) -> Walking:
        last = next((outing for outing in self.outings if outing.stream == leg.stream), None)
        follows = last is not None and leg.time - last.until <= SILENCE_S
        # The few steps to the bus or the car are no part of the outing that begins after the ride.
        if last and follows and last.state in (OPEN, SILENT) and (leg.gap != RIDING or last.counts):
            if last.state == SILENT:
                self._reopen(last)
            last.add(leg, now)
            return last
        after = (last.after or last.key) if last and follows and last.state == RESTED else None
        if last:
            self._end(last, SILENT, now)
            self.outings.remove(last)
        elif len(self.outings) >= MOST_KEPT:
            oldest = min(self.outings, key=lambda outing: (outing.state == OPEN, outing.heard))
            self._end(oldest, SILENT, now)
            self.outings.remove(oldest)
        return self._begin(leg, now, after)

    def _begin(self, leg: Leg, now: float, after: int | None) -> Walking:
        place, time = leg.end, leg.time
        outing = Walking(
            key=self.doors.random.getrandbits(KEY_BITS),
            stream=leg.stream,
            source=leg.fix.source,
            heard=now,
            first=place,
            since=time,
            last=place,
            until=time,
            counted=place,
            metres=0.0,
            camp=place,
            camped=time,
            after=after,
            drawn=self.doors.draw(place),
            drawn_at=now,
        )
        outing.way.inside = any(door.holds(leg.start or place) for door in self.hiding(outing))
        self.outings.append(outing)
        return outing

    def _reopen(self, outing: Walking) -> None:
        if outing.closing:
            self.doors.drop(outing.closing)
        outing.state, outing.closing = OPEN, None

    def _end(self, outing: Walking, state: str, now: float) -> None:
        was_open, outing.state = outing.state == OPEN, state
        if not was_open:
            return
        age, oldest = now - outing.until, self.limits.trail_age_s
        if oldest is None or age <= oldest:
            self.happened.played += outing.way.finish(
                outing.key,
                outing.last,
                outing.until,
                self.limits.cuts(0, age),
                self.hiding(outing),
                self.fences,
            )
        # Whoever never left the place where they rest has only a phone that drifts.
        if outing.counts and not (state == RESTED and outing.camped <= outing.since):
            self._keep_drawn(outing)
            for place in outing.last, outing.ends_on_foot[0]:
                if door := self.doors.draw(place):
                    self.doors.keep(door)
                    outing.closing = outing.closing or door.key
            self.happened.played.append(replace(outing))

    def _keep_drawn(self, outing: Walking) -> None:
        if outing.drawn and self.doors.wanted_at(outing.first):
            self.doors.keep(outing.drawn)
        outing.drawn = None

    def _review_door(self, outing: Walking) -> None:
        """Since its doorstep was drawn, the player may have founded there or got another."""
        if not (drawn := outing.drawn):
            return
        if any(base.at >= outing.drawn_at and drawn.holds((base.lat, base.lng)) for base in self.doors.bases):
            outing.drawn = drawn._replace(private=False)
            self._keep_drawn(outing)
        elif not self.doors.wanted_at(outing.first):
            outing.drawn = None


def _heard(outing: Walking) -> tuple[float, float]:
    return outing.heard, outing.until


def _due(outing: Walking) -> float:
    patience = NEXT_STRETCH_S if is_recording(outing.source) else NEXT_DELIVERY_S
    return max(outing.until + SILENCE_S, outing.heard + patience)
