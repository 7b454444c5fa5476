"""A web process's copy of one area. It holds everything, and gives each socket only what it may see."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import orjson

from config.lib import clock
from territory.games import GAMES
from territory.games.turns import Json
from territory.rules.cover import Cover

from .audience import CoverNeeded, Sight, Viewer, flashes_for, is_public
from .changes import sides_in
from .snapshots import Place, Snapshot

Changed = dict[str, Json | None]

# A match's covers are read anew at one review in so many, in case an announcement was lost.
REVIEWS_OF_A_MATCH = 12


class Listener(Protocol):
    @property
    def player_id(self) -> int | None: ...

    @property
    def viewer(self) -> Viewer: ...

    def say(self, text: str) -> None: ...


@dataclass
class Audience:
    """The sockets of one viewer, and what they have been `shown` of the items that are not public.

    Its `version` counts only what it was told: the area's own would betray every hidden step.
    """

    as_rival: Viewer
    listeners: set[Listener] = field(default_factory=set)
    newcomers: set[Listener] = field(default_factory=set)
    shown: dict[str, Json] = field(default_factory=dict)
    restyled: set[str] = field(default_factory=set)
    version: int = 0
    waits_for_covers: bool = False


class Room:
    """`version` is None while a snapshot is awaited; changes that come meanwhile are kept for after it.

    Delayed lines grow only in `review`, at the hub's steady pace. If they grew with each change, the timing
    would tell that their player is in the area now.
    """

    def __init__(self, place: Place, ask_for_covers: Callable[["Room"], None]) -> None:
        self.place = place
        self.version: int | None = None
        self.public: dict[str, Json] = {}
        self.private: dict[str, Json] = {}
        self.sides: dict[str, Json] = {}
        self.audiences: dict[Viewer, Audience] = {}
        self._sight = Sight(GAMES[place.game], clock.now())
        self._ask_for_covers = ask_for_covers
        self._wanted: set[str] = set()
        self._laid_meanwhile: set[str] = set()
        self._early: list[str] = []
        self._reviews = 0

    def enter(self, listener: Listener) -> None:
        audience = self.audiences.setdefault(listener.viewer, Audience(listener.viewer.as_rival()))
        audience.newcomers.add(listener)
        if self.version is not None:
            self._tell({listener.viewer: audience}, {}, self.private)

    def leave(self, listener: Listener) -> None:
        audience = self.audiences[listener.viewer]
        audience.listeners.discard(listener)
        audience.newcomers.discard(listener)
        if not audience.listeners and not audience.newcomers:
            del self.audiences[listener.viewer]

    def fill(self, snapshot: Snapshot) -> None:
        """Those already here get only what differs: being sent the area anew would betray a hidden change."""
        restyled = {key for key, side in snapshot.sides.items() if self.sides.get(key) != side}
        self.version, self.sides = snapshot.version, snapshot.sides
        items: Changed = dict.fromkeys([*self.public, *self.private]) | snapshot.items
        fresh = {
            key: item
            for key, item in items.items()
            if not item or item != self.public.get(key) or item["side"] in restyled
        }
        for audience in self.audiences.values():
            audience.restyled |= {key for key, item in audience.shown.items() if item["side"] in restyled}
        self._tell(self.audiences, *self._store(fresh))
        early, self._early = self._early, []
        for text in early:
            self.change(text)

    def change(self, text: str) -> None:
        """Applies the next change and passes it on. After a gap the room awaits a snapshot instead."""
        change = orjson.loads(text)
        if self.version is None or change["version"] > self.version + 1:
            self.version = None
            self._early = [*self._early[-100:], text]
        elif change["version"] > self.version:
            self.version = change["version"]
            self.sides |= change["sides"]
            self._tell(self.audiences, *self._store(change["items"]), change["flashes"])

    def doubt(self, keys: Collection[str]) -> None:
        """These covers have changed."""
        if any(stretch["by"] in keys for item in self.private.values() for stretch in item.get("laid", ())):
            self._want(set(keys))

    def take_wanted(self, everything: bool) -> set[str]:
        """Whose covers are to be read for the next `review`."""
        wanted, self._wanted, self._laid_meanwhile = self._wanted, set(), set()
        if everything and self._covers_are_due():
            layers = {stretch["by"] for item in self.private.values() for stretch in item.get("laid", ())}
            self._sight.covers = {key: one for key, one in self._sight.covers.items() if key in layers}
            self._sight.outdated &= layers
            wanted |= self._sight.covers.keys()
        return wanted

    def _covers_are_due(self) -> bool:
        """In a match only quiet zones hide anything, and a new one is announced."""
        self._reviews += 1
        if not any(viewer.has_doorsteps for viewer in self.audiences):
            return self._reviews % REVIEWS_OF_A_MATCH == 0
        return bool(self._sight.covers) or len(self._sight.outdated) > len(self.private)

    def review(self, covers: Mapping[str, Cover], now: float | None) -> None:
        """Takes in fresh covers, and with `now` lets the delayed lines catch up."""
        sight, before = self._sight, self._sight.now
        changed = {
            key for key, one in covers.items() if key in sight.outdated or sight.covers.get(key) != one
        }
        sight.covers.update(covers)
        sight.outdated -= covers.keys() - self._laid_meanwhile
        sight.now = now or before
        if self.version is None:
            return
        if any(audience.waits_for_covers for audience in self.audiences.values()):
            for audience in self.audiences.values():
                audience.waits_for_covers = False
            self._tell(self.audiences, {}, self.private, wait=not covers)
        elif keys := self._lines_to_review(changed, before):
            self._tell(self.audiences, {}, keys)
        if len(self.sides) > len(self.public) + len(self.private):
            named = sides_in([*self.public.values(), *self.private.values()])
            self.sides = {key: side for key, side in self.sides.items() if key in named}

    def _lines_to_review(self, changed_covers: set[str], before: float) -> list[str]:
        """Those whose cover has changed, or of which more has outlived somebody's delay since `before`."""
        now, delays = self._sight.now, {viewer.delay or 0 for viewer in self.audiences} - {0}

        def may_differ(stretch: Json) -> bool:
            times = stretch["times"]
            return stretch["by"] in changed_covers or any(
                min(times) <= now - delay and max(times) > before - delay for delay in delays
            )

        return [key for key, item in self.private.items() if any(map(may_differ, item.get("laid", ())))]

    def _store(self, items: Changed) -> tuple[Changed, list[str]]:
        """Returns the public items among these, and the keys of the others."""
        public: Changed = {}
        private: list[str] = []
        for key, item in items.items():
            was_public, before = self.public.pop(key, None), self.private.pop(key, {})
            if item and is_public(item):
                self.public[key] = public[key] = item
            elif was_public:
                public[key] = None
            else:
                private.append(key)
                if item:
                    self.private[key] = item
                    # A doorstep can be made together with the first trail in it.
                    grown = {one["by"] for one in item.get("laid", ()) if one not in before.get("laid", ())}
                    self._sight.outdated |= grown
                    self._laid_meanwhile |= grown
        return public, private

    def _want(self, keys: set[str]) -> None:
        self._wanted |= keys
        self._ask_for_covers(self)

    def _tell(
        self,
        audiences: Mapping[Viewer, Audience],
        public: Changed,
        private: Collection[str],
        flashes: Sequence[Json] = (),
        wait: bool = True,
    ) -> None:
        """With `wait`, a newcomer is not sent the area while a cover that it needs is being read."""
        seen: dict[tuple[str, Viewer], Json | None] = {}
        usual = ""
        for viewer, audience in audiences.items():
            changed = self._bring_up_to_date(viewer, audience, private, seen)
            theirs = flashes_for(viewer, flashes) if flashes else []
            if audience.listeners and (public or changed or theirs):
                if changed or any("between" in flash for flash in flashes):
                    body = self._body(public | changed, flashes=theirs)
                else:
                    body = usual = usual or self._body(public, flashes=theirs)
                audience.version += 1
                _say(audience.listeners, "change", audience.version, body)
            if audience.newcomers and not (wait and audience.waits_for_covers):
                _say(
                    audience.newcomers,
                    "area",
                    audience.version,
                    self._body({**self.public, **audience.shown}),
                )
                audience.listeners |= audience.newcomers
                audience.newcomers = set()

    def _bring_up_to_date(
        self,
        viewer: Viewer,
        audience: Audience,
        keys: Collection[str],
        seen: dict[tuple[str, Viewer], Json | None],
    ) -> Changed:
        """What differs from what the audience has. All rivals see the same, so `seen` works it out once."""
        changed: Changed = {}
        for key in keys:
            item = self.private.get(key)
            way = key, viewer if item and item["side"] == viewer.side else audience.as_rival
            if way not in seen:
                try:
                    seen[way] = item and self._sight.show(way[1], item)
                except CoverNeeded as needed:
                    self._want(needed.keys)
                    audience.waits_for_covers = True
                    continue
            if (shown := seen[way]) != audience.shown.get(key) or key in audience.restyled:
                audience.restyled.discard(key)
                changed[key] = shown
                if shown:
                    audience.shown[key] = shown
                else:
                    del audience.shown[key]
        return changed

    def _body(self, items: Mapping[str, Json | None], **more: list[Json]) -> str:
        named = sides_in([*items.values(), *more.get("flashes", ())])
        sides = {key: self.sides[key] for key in named if key in self.sides}
        return orjson.dumps({"area": self.place.area, "items": items, "sides": sides, **more}).decode()


def _say(listeners: Collection[Listener], kind: str, version: int, body: str) -> None:
    text = f'{{"type":"{kind}","version":{version},{body[1:]}'
    for listener in listeners:
        listener.say(text)
