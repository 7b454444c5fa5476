"""The one path from fixes to commands, for pages, the API, trackers and recordings.

Many players' fixes share one transaction. When it has committed, every fix is durable: as a command, as a
waiting fix in its player's walk, or as a count of what was ignored.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import orjson
from django.db import transaction
from django.utils.translation import gettext as _

from players.refusals import Refusal
from territory import clock
from territory.games import GAMES
from territory.games.turns import Json
from territory.live.broadcast import Message, publish, side_group
from territory.models import World
from territory.rules.walking import Circle, Fences, Fix, Progress, Walk
from territory.rules.walking.fixes import PLAYED
from territory.shards.queue import Queue, Sender, flooding, lock_senders, permitted
from territory.sql import array, insert, query, upsert

from .models import StoredFix, Tally, Walker
from .privacy.fences import area_of

KEPT_VERDICTS = frozenset({PLAYED, "riding", "outlier"})
# Clanmates are shown a position only while it is this fresh.
LIVE_SECONDS = 120
# A live walk sends no more at once, and is spared the query for its share of the queue.
FEW_FIXES = 3


class Delivery(NamedTuple):
    world: World
    player_id: int
    fixes: Sequence[Fix]


class Receipt(NamedTuple):
    """`verdicts` counts the fixes settled by this delivery, which may include earlier ones that waited."""

    verdicts: Counter[str]
    riding: bool
    waiting: int

    @property
    def ignored(self) -> dict[str, int]:
        return {verdict: count for verdict, count in self.verdicts.items() if verdict != PLAYED}


def take_fixes(world: World, player_id: int, fixes: Sequence[Fix]) -> Receipt:
    (receipt,) = take_deliveries([Delivery(world, player_id, fixes)])
    if isinstance(receipt, Refusal):
        raise receipt
    return receipt


@transaction.atomic
def take_deliveries(deliveries: Sequence[Delivery]) -> list[Receipt | Refusal]:
    """A delivery that is refused changes nothing and leaves the others alone."""
    players = {delivery.player_id for delivery in deliveries}
    senders = lock_senders(players)
    in_bulk = {delivery.player_id for delivery in deliveries if len(delivery.fixes) > FEW_FIXES}
    intake = _Intake(Queue(), clock.now(), flooding(in_bulk))
    intake.load(players)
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


def settle_waiting() -> None:
    """Plays the fixes that have waited their time for others."""
    due = Walker.objects.filter(due_at__lte=clock.now()).order_by("due_at")
    walkers = list(due.values_list("world_id", "player_id")[:2000])
    if walkers:
        worlds = World.objects.in_bulk({world_id for world_id, _player in walkers})
        # A fix that arrives just as its world is deleted leaves a walk behind.
        if gone := {world_id for world_id, _player in walkers} - set(worlds):
            Walker.objects.filter(world_id__in=gone).delete()
        take_deliveries([Delivery(worlds[id_], player_id, []) for id_, player_id in walkers if id_ in worlds])


@dataclass
class _Intake:
    queue: Queue
    now: float
    flooding: set[int]
    states: dict[tuple[int, int], str | bytes] = field(default_factory=dict)
    zones: dict[int, list[Circle]] = field(default_factory=dict)
    walkers: dict[tuple[int, int], Json] = field(default_factory=dict)
    fixes: list[Json] = field(default_factory=list)
    tallies: Counter[tuple[int, int, str, str]] = field(default_factory=Counter)
    sightings: list[Message] = field(default_factory=list)

    def load(self, players: Collection[int]) -> None:
        """Walks and quiet zones in one statement: a tracker's every fix is a transaction of its own."""
        for world_id, player_id, stored in query(
            """SELECT world_id, player_id, state FROM trails_walker WHERE player_id = ANY(%(ids)s::bigint[])
               UNION ALL SELECT NULL, player_id, json_build_array(lat, lng, radius_m)::text
               FROM privacy_quietzone WHERE player_id = ANY(%(ids)s::bigint[])""",
            {"ids": array(players)},
        ):
            if world_id is None:
                self.zones.setdefault(player_id, []).append(Circle(*orjson.loads(stored)))
            else:
                self.states[world_id, player_id] = stored

    def take(self, delivery: Delivery, sender: Sender) -> Receipt:
        world, who = delivery.world, (delivery.world.pk, sender.id)
        if sender.id in self.flooding:
            message = _("Your earlier positions are still being played. Try again shortly.")
            raise Refusal("backlog", message, status=503, retry_after=5)
        walk = Walk.load(orjson.loads(self.states.get(who, "{}")))
        fences = Fences(self.zones.get(sender.id, ()), area_of(world))
        progress = walk.advance(delivery.fixes, self.now, world.limits, fences)
        orders = GAMES[world.game].follow(world, progress.legs)
        self.queue.check_room(orders)

        self.queue.add(world.pk, orders, sender.id, sender.side)
        self.states[who] = state = orjson.dumps(walk.dump())
        metres = sum(leg.metres for leg in progress.legs if leg.start)
        self.walkers[who] = {
            "state": orjson.Fragment(state),
            "waiting": walk.waiting,
            "riding": walk.riding,
            "due_at": walk.due,
            "metres": metres + self.walkers.get(who, {}).get("metres", 0),
        }
        self._note(who, progress)
        if sender.seen_by_clan and progress.legs and progress.legs[-1].time > self.now - LIVE_SECONDS:
            lat, lng = progress.legs[-1].end
            mate = {"type": "mate", "player": sender.id, "name": sender.name, "lat": lat, "lng": lng}
            relay = {"type": "relay", "text": orjson.dumps(mate).decode(), "skip": sender.id}
            self.sightings.append((side_group(world.pk, sender.side), relay))
        return Receipt(Counter(verdict for _fix, verdict in progress.verdicts), walk.riding, walk.waiting)

    def _note(self, who: tuple[int, int], progress: Progress) -> None:
        stored_at = clock.moment(self.now)
        for fix, verdict in progress.verdicts:
            if verdict != PLAYED:
                self.tallies[*who, fix.source, verdict] += 1
            if verdict in KEPT_VERDICTS:
                self.fixes.append(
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
                        "stored_at": stored_at,
                    }
                )

    def store(self) -> None:
        now, hour = clock.moment(self.now), clock.moment(self.now // 3600 * 3600)
        walkers = [
            {"world_id": w, "player_id": p, "seen_at": now, **row} for (w, p), row in self.walkers.items()
        ]
        upsert(Walker, ["player_id", "world_id"], walkers, add=["metres"])
        insert(StoredFix, self.fixes)
        key = ["world_id", "player_id", "source", "verdict", "hour"]
        tallies = [
            dict(zip(key, (*what, hour), strict=True), count=count) for what, count in self.tallies.items()
        ]
        upsert(Tally, key, tallies, add=["count"])
        self.queue.store()
        transaction.on_commit(partial(publish, self.sightings))
