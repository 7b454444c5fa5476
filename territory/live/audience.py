"""Who may see what of a world. Whatever tells of a trail, a draft, a shield or a cut asks here."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from clans.sides import side_key
from territory.games.base import Game
from territory.games.turns import Json
from territory.models import World
from territory.rules.cover import Cover

PUBLIC_DELAY_S = 600
PUBLIC_KINDS = frozenset({"land", "triangle", "zone"})

# Reads the covers of some players or clans, by their keys, in the world with that id.
ReadCovers = Callable[[int, Collection[str]], Mapping[str, Cover]]


class Viewer(NamedTuple):
    """`delay` is the seconds by which they see other sides' lines, or None for never."""

    player: str | None
    side: str | None
    delay: int | None
    only_tapped: bool = False
    has_doorsteps: bool = True

    def as_rival(self) -> "Viewer":
        return Viewer(None, None, self.delay, self.only_tapped, self.has_doorsteps)


def viewer_of(world: World, player_id: int | None, side: str | None) -> Viewer:
    """The one place that decides how much of other sides' trails and drafts somebody sees."""
    player = side_key(player_id) if player_id else None
    if world.practice:
        return Viewer(player, side, 0, only_tapped=True)
    if world.is_match:
        # Players and watchers all see the same, so each change is worked out once for the whole match.
        return Viewer(None, None, 0, has_doorsteps=False)
    if player is None:
        return Viewer(None, None, None)
    usual = 0 if world.private else PUBLIC_DELAY_S
    return Viewer(player, side, usual if world.trail_delay is None else world.trail_delay)


def is_public(item: Json) -> bool:
    return item["kind"] in PUBLIC_KINDS


def flashes_for(viewer: Viewer, flashes: Sequence[Json]) -> list[Json]:
    """A flash `between` sides says where somebody is now, so only they and live viewers get it."""
    live = viewer.delay == 0 and not viewer.only_tapped
    return [
        {name: value for name, value in flash.items() if name != "between"}
        for flash in flashes
        if "between" not in flash or live or viewer.side in flash["between"]
    ]


class CoverNeeded(Exception):
    """Nothing can be said of a line until these players' covers have been read."""

    def __init__(self, keys: set[str]) -> None:
        super().__init__()
        self.keys = keys


@dataclass
class Sight:
    """What is known at one moment. A cover is `outdated` if its player has laid more since it was read.

    A line, which is a trail or a draft, comes from its game with `laid`: a list of stretches, each with
    who laid it (`by`), whether it was `tapped` if that is known, and its `marks` and their `times`.
    """

    game: Game
    now: float
    covers: dict[str, Cover] = field(default_factory=dict)
    outdated: set[str] = field(default_factory=set)

    def show(self, viewer: Viewer, item: Json) -> Json | None:
        """The item as this viewer may have it. Raises `CoverNeeded`."""
        if is_public(item):
            return item
        friend = item["side"] == viewer.side
        if "laid" not in item:
            return item if friend else None
        delay = 0 if friend else viewer.delay
        if delay is None:
            return None
        stretches = [one for one in item["laid"] if not delay or min(one["times"]) <= self.now - delay]
        own = viewer.player if friend else None
        others = {stretch["by"] for stretch in stretches if stretch["by"] != own}
        outdated = self.outdated if viewer.has_doorsteps and not delay else ()
        if needed := {key for key in others if key not in self.covers or key in outdated}:
            raise CoverNeeded(needed)
        marks, shown = [], []
        for stretch in stretches:
            marks += stretch["marks"]
            if stretch["by"] == own:
                shown += [True] * len(stretch["marks"])
            else:
                shown += self._in_the_open(stretch, delay, viewer.only_tapped and not friend)
        line = self.game.line_item(item["side"], marks, shown)
        return line | {"delay_s": delay} if line and delay else line

    def _in_the_open(self, stretch: Json, delay: int, only_tapped: bool) -> list[bool]:
        cover, times = self.covers[stretch["by"]], stretch["times"]
        tapped = stretch["tapped"]
        if tapped is None:
            tapped = only_tapped and not cover.walked_near(times[0])
        if only_tapped and not tapped:
            return [False] * len(times)
        if not (delay or cover.zones or cover.doorsteps or cover.whole):
            return [True] * len(times)
        places = list(map(self.game.place_of_mark, stretch["marks"]))
        hidden = cover.hides(places, times, tapped=tapped, delayed=delay > 0)
        return [
            not hide and (not delay or time <= self.now - delay)
            for hide, time in zip(hidden, times, strict=True)
        ]


def lens(
    world: World, game: Game, viewer: Viewer, read: ReadCovers, now: float
) -> Callable[[Json], Json | None]:
    """For a route: shows one viewer any item, and reads covers as it needs them."""
    sight = Sight(game, now)

    def show(item: Json) -> Json | None:
        try:
            return sight.show(viewer, item)
        except CoverNeeded as needed:
            sight.covers.update(read(world.pk, needed.keys))
            return sight.show(viewer, item)

    return show
