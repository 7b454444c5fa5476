"""Whether a world equals what playing its log one command at a time gives."""

from collections.abc import Iterator
from math import isclose
from typing import NamedTuple

from territory.games.turns import Json
from territory.models import Standing, World

from .models import FORMAT, Checkpoint
from .states import Replay, one_moment, stored_state


class Difference(NamedTuple):
    """Names the place by its key and never quotes a value, which would say where somebody walked."""

    world: str
    section: str
    key: str
    how: str

    def __str__(self) -> str:
        return f"{self.world}: {self.section} {self.key}: {self.how}"


class Finding(NamedTuple):
    commands: int
    differences: list[Difference]
    checkpoint: Checkpoint | None = None


def verify() -> list[Difference]:
    """The differences in all worlds. Safe while play goes on."""
    return [difference for world in World.objects.all() for difference in examine(world).differences]


def examine(world: World, horizon: int | None = None) -> Finding:
    """Replays one world. With a `horizon`, the finding has an unsaved checkpoint at that `seq`."""
    with one_moment():
        start = Checkpoint.objects.filter(world=world).first()
        if start and start.format != FORMAT:
            how = f"has format {start.format}, and this version reads {FORMAT}"
            return Finding(0, [Difference(world.slug, "checkpoint", str(start.seq), how)])
        replay, checkpoint = Replay(world, start), None
        if horizon is not None:
            replay.advance(horizon)
            checkpoint = Checkpoint.of(world, max(horizon, replay.seq), replay.resumable_state())
        replay.advance()
        found = [
            *_in_endings(replay),
            *_in_states(stored_state(world), replay.state()),
            *_in_scores(world, replay.table.scores()),
        ]
    return Finding(replay.count, [Difference(world.slug, *one) for one in found], checkpoint)


def _in_endings(replay: Replay) -> Iterator[tuple[str, str, str]]:
    for id_, (replayed, logged) in replay.surprises.items():
        yield "command", str(id_), f"{logged} in the log, {replayed} in replay"


def _in_states(stored: Json, replayed: Json) -> Iterator[tuple[str, str, str]]:
    for section in sorted(stored.keys() | replayed.keys()):
        here, there = stored.get(section, {}), replayed.get(section, {})
        for key in sorted(here.keys() | there.keys()):
            if key not in here:
                yield section, key, "missing from the database"
            elif key not in there:
                yield section, key, "only in the database"
            elif here[key] != there[key]:
                yield section, key, "differs"


def _in_scores(world: World, replayed: dict[str, tuple[int, float]]) -> Iterator[tuple[str, str, str]]:
    rows = Standing.objects.filter(world=world).values_list("side_id", "pieces", "area_m2")
    stored = {side: (pieces, area) for side, pieces, area in rows}
    for side in sorted(stored.keys() | replayed.keys()):
        (pieces, area), (due, due_area) = stored.get(side, (0, 0.0)), replayed.get(side, (0, 0.0))
        # A stored area is a running sum of floats, so its last digits depend on the order of the terms.
        if pieces != due or not isclose(area, due_area, rel_tol=1e-9, abs_tol=0.1):
            how = f"{pieces} pieces, {area:.1f} m² in the database; {due}, {due_area:.1f} m² in replay"
            yield "scores", side, how
