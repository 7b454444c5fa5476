"""The one path from fixes to commands, for pages, the API, trackers and recordings.

Many players' fixes share one transaction. When it has committed, every fix is durable: as a command, as a
waiting fix in its player's walk, or as a count of what was ignored.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, partial
from typing import NamedTuple

import orjson
from django.db import transaction
from django.utils.translation import gettext as _

from config.lib import clock
from config.lib.refusals import Refusal
from config.lib.sql import insert, upsert
from territory.games import GAMES
from territory.games.turns import Json, Order
from territory.live.broadcast import Message, publish, side_group
from territory.models import World, side_of
from territory.rankings.totals import Walked, enter_distances
from territory.rules.outings import Diary, Move, Walking
from territory.rules.outings.doorsteps import door_at
from territory.rules.outings.route import WALKED, link_of
from territory.rules.walking import Fix, Leg, Progress
from territory.rules.walking.fixes import PLAYED
from territory.shards.queue import (
    Queue,
    Sender,
    flooding,
    lock_free_players,
    lock_senders,
    permitted,
    read_senders,
)
from trails.models import StoredFix, Tally, Walker
from trails.outings import ending

from .matches import Gate
from .surroundings import Surroundings
from .walkers import State, Walkers

KEPT_VERDICTS = frozenset({PLAYED, "riding", "outlier"})
# Clanmates are shown a position only while it is this fresh.
LIVE_SECONDS = 120
# A live walk sends no more at once, and is spared the query for its share of the queue.
FEW_FIXES = 3
# For `stop`: every source that is no recording.
LIVE_SOURCES = "*"


class Delivery(NamedTuple):
    """`stop` names a source whose outing ends after these fixes. `bulky` ones come from a file."""

    world: World
    player_id: int
    fixes: Sequence[Fix]
    stop: str | None = None
    bulky: bool = False


class Receipt(NamedTuple):
    """`settled` has the fixes that got their verdicts, which may include earlier ones that waited.

    `outings` has the keys of those that it added to or stopped.
    """

    settled: Sequence[tuple[Fix, str]]
    riding: bool
    waiting: int
    outings: frozenset[int] = frozenset()

    @property
    def verdicts(self) -> Counter[str]:
        return Counter(verdict for _fix, verdict in self.settled)

    @property
    def ignored(self) -> dict[str, int]:
        ignored = [verdict for _fix, verdict in self.settled if verdict != PLAYED]
        return dict(Counter(ignored)) if ignored else {}


def take_fixes(
    world: World, player_id: int, fixes: Sequence[Fix], stop: str | None = None, bulky: bool = False
) -> Receipt:
    (receipt,) = take_deliveries([Delivery(world, player_id, fixes, stop, bulky)])
    if isinstance(receipt, Refusal):
        raise receipt
    return receipt


def stop_walking(world: World, player_id: int) -> Receipt:
    return take_fixes(world, player_id, [], LIVE_SOURCES)


@transaction.atomic
def take_deliveries(deliveries: Sequence[Delivery]) -> list[Receipt | Refusal]:
    """A delivery that is refused changes nothing and leaves the others alone."""
    return _take(deliveries, lock_senders({delivery.player_id for delivery in deliveries}))


def _take(deliveries: Sequence[Delivery], senders: Mapping[int, Sender]) -> list[Receipt | Refusal]:
    in_bulk = {delivery.player_id for delivery in deliveries if len(delivery.fixes) > FEW_FIXES}
    now = clock.now()
    gate = Gate({(one.world.pk, one.player_id) for one in deliveries if one.world.is_match}, now)
    walkers = Walkers({(one.world.pk, one.player_id) for one in deliveries}, now)
    intake = _Intake(Queue(), now, flooding(in_bulk), gate, walkers, Surroundings(senders))
    receipts: list[Receipt | Refusal] = []
    for delivery in deliveries:
        try:
            sender = senders.get(delivery.player_id)
            # Fixes that already wait are settled even if their player has been suspended since.
            receipts.append(
                intake.take(delivery, sender if sender and not delivery.fixes else permitted(sender))
            )
        except Refusal as refusal:
            receipts.append(refusal)
    intake.store()
    return receipts


@transaction.atomic
def take_unless_busy(deliveries: Sequence[Delivery]) -> list[Receipt | Refusal | None]:
    """Waits for nobody: it gives None for each delivery whose player is locked, as by an upload."""
    free = read_senders(lock_free_players({delivery.player_id for delivery in deliveries}))
    taken = iter(_take([delivery for delivery in deliveries if delivery.player_id in free], free))
    return [next(taken) if delivery.player_id in free else None for delivery in deliveries]


def settle_waiting() -> None:
    """Plays the fixes that have waited their time for others, and ends the outings that have gone silent."""
    due = Walker.objects.filter(due_at__lte=clock.now()).order_by("due_at")
    walkers = list(due.values_list("world_id", "player_id")[:2000])
    if walkers:
        worlds = World.objects.in_bulk({world_id for world_id, _player in walkers})
        # A fix that arrives just as its world is deleted leaves a walk behind.
        if gone := {world_id for world_id, _player in walkers} - set(worlds):
            Walker.objects.filter(world_id__in=gone).delete()
        take_unless_busy(
            [Delivery(worlds[id_], player_id, []) for id_, player_id in walkers if id_ in worlds]
        )


def _in_commands(world: World, played: Sequence[Move | Walking]) -> Iterator[Order | Walking]:
    """The commands for the moves, with each outing that ended in its place among them."""
    moves: list[Move] = []
    for one in played:
        if isinstance(one, Walking):
            yield from GAMES[world.game].follow(world, moves)
            yield one
            moves = []
        else:
            moves.append(one)
    yield from GAMES[world.game].follow(world, moves)


@dataclass
class _Intake:
    queue: Queue
    now: float
    flooding: set[tuple[int, int]]
    gate: Gate
    walkers: Walkers
    around: Surroundings
    walked: list[Walked] = field(default_factory=list)
    fixes: list[Json] = field(default_factory=list)
    tallies: Counter[tuple[int, int, str, str]] = field(default_factory=Counter)
    sightings: list[Message] = field(default_factory=list)

    @cached_property
    def moment(self) -> datetime:
        return clock.moment(self.now)

    def take(self, delivery: Delivery, sender: Sender) -> Receipt:
        world, who = delivery.world, (delivery.world.pk, sender.id)
        if who in self.flooding:
            message = _("Your earlier positions are still being played. Try again shortly.")
            raise Refusal("backlog", message, status=503, retry_after=5)
        around = self.around
        state = self.walkers.get(who, world, around.doors(world, sender.id), around.fences(world, sender.id))
        progress = self._advance(delivery, state)
        walk, diary = state.walk, state.diary
        commands = list(_in_commands(world, diary.happened.played))
        if commands:
            self.queue.check_room(world.pk, [one for one in commands if isinstance(one, Order)])

        self._note(who, progress, diary.happened.keys)
        self.gate.note(world, sender.id, delivery.fixes, diary)
        around.keep_doors(sender.id, diary.doors)
        for one in commands:
            orders = [one] if isinstance(one, Order) else self._end(world, sender, one, diary)
            self.queue.add(world.pk, orders, sender.id, side_of(world, sender.ties), bulky=delivery.bulky)
        self.walkers.put(who, state)
        if sender.seen_by_clan and progress.legs and not world.is_match:
            self._show_to_clan(world, sender, progress.legs[-1], diary)
        outings = frozenset(diary.happened.keys + diary.happened.stopped)
        return Receipt(progress.verdicts, walk.riding, walk.waiting, outings)

    def _advance(self, delivery: Delivery, state: State) -> Progress:
        walk, diary = state.walk, state.diary
        if delivery.world.is_match:
            progress = self.gate.advance((delivery.world.pk, delivery.player_id), delivery.fixes, state)
        else:
            progress = walk.advance(delivery.fixes, self.now, diary.limits, diary.fences)
        source = None if delivery.stop == LIVE_SOURCES else delivery.stop
        if delivery.stop:
            last = walk.stop(source, self.now, diary.limits, diary.fences)
            progress = Progress(progress.legs + last.legs, progress.verdicts + last.verdicts)
        diary.follow(progress.legs, self.now)
        if delivery.stop:
            diary.stop(source, self.now)
        diary.lapse(self.now, walk.settled_until)
        return progress

    def _end(self, world: World, sender: Sender, walking: Walking, diary: Diary) -> list[Order]:
        if world.is_match:
            return []  # It is no outing, and so counts toward nothing else.
        insert(StoredFix, self.fixes)
        self.fixes = []
        orders, walked = ending.end(world, sender, walking, diary)
        self.walked += walked
        return orders

    def _show_to_clan(self, world: World, sender: Sender, leg: Leg, diary: Diary) -> None:
        doors = [*diary.doors.private, *(outing.drawn for outing in diary.outings if outing.drawn)]
        if leg.time > self.now - LIVE_SECONDS and not door_at(doors, leg.end):
            lat, lng = leg.end
            mate = {"type": "mate", "player": sender.id, "name": sender.name, "lat": lat, "lng": lng}
            relay = {"type": "relay", "text": orjson.dumps(mate).decode(), "skip": sender.id}
            self.sightings.append((side_group(world.pk, side_of(world, sender.ties)), relay))

    def _note(self, who: tuple[int, int], progress: Progress, outings: Sequence[int]) -> None:
        """Each leg's fix is stored with its outing, even if it had its verdict while it was in doubt."""
        rows: list[tuple[Fix, str, int | None, str]] = [
            (leg.fix, PLAYED, key, link_of(leg)) for leg, key in zip(progress.legs, outings, strict=True)
        ]
        routed = {(leg.fix.source, leg.fix.time) for leg in progress.legs}
        for fix, verdict in progress.verdicts:
            if verdict != PLAYED:
                self.tallies[*who, fix.source, verdict] += 1
            if verdict in KEPT_VERDICTS and (fix.source, fix.time) not in routed:
                rows.append((fix, verdict, None, WALKED))
        self.fixes += [
            {
                "world_id": who[0],
                "player_id": who[1],
                "source": fix.source,
                "time": clock.moment(fix.time),
                "lat": fix.lat,
                "lng": fix.lng,
                "accuracy": fix.accuracy,
                "mock": fix.mock,
                "verdict": verdict,
                "stored_at": self.moment,
                "outing": outing,
                "link": link,
            }
            for fix, verdict, outing, link in rows
        ]

    def store(self) -> None:
        hour = clock.moment(self.now // 3600 * 3600)
        self.walkers.store()
        insert(StoredFix, self.fixes)
        key = ["world_id", "player_id", "source", "verdict", "hour"]
        tallies = [
            dict(zip(key, (*what, hour), strict=True), count=count) for what, count in self.tallies.items()
        ]
        upsert(Tally, key, tallies, add=["count"])
        self.gate.store()
        enter_distances(self.walked)
        self.queue.store()
        transaction.on_commit(partial(publish, self.sightings))
