"""Holding the server to what its clients were told."""

import json
from collections import Counter, defaultdict

import psycopg

_LOG = """
    SELECT player_id, kind, key, (payload->'cells'->>0)::bigint, (payload->'cells'->>-1)::bigint
    FROM territory_playedcommand WHERE result <> 'failed' AND kind <> 'stake' ORDER BY seq
"""
# The server gives a stake when an outing ends, so it is in no client's ledger.
_STAKES = """
    SELECT count(*) FILTER (WHERE result = 'failed'), count(*) - count(DISTINCT (world_id, payload))
    FROM territory_playedcommand WHERE kind = 'stake'
"""
_OUTINGS = """
    SELECT o.player_id, date_part('epoch', started_at + (ended_at - started_at) / 2), count(c.id)
    FROM outings_outing o
    LEFT JOIN territory_playedcommand c ON c.kind = 'stake' AND (c.payload->>'outing')::bigint = o.id
    GROUP BY o.id
"""


def ask(stack, sql):
    with psycopg.connect(stack.database_url) as database:
        cursor = database.execute(sql)
        return cursor.fetchall() if cursor.description else []


def is_at_work(stack):
    """Also while an outing is about to end of silence, since its stake would change the map."""
    return ask(
        stack,
        """SELECT EXISTS(SELECT FROM recordings_upload WHERE state = 'waiting')
               OR EXISTS(SELECT FROM territory_queuedcommand)
               OR EXISTS(SELECT FROM trails_walker WHERE due_at < date_part('epoch', now()) + 30)
               OR EXISTS(SELECT FROM trails_walker JOIN territory_match USING (world_id)
                         WHERE waiting > 0)""",
    )[0][0]


def audit_others(stack, uploaders, contestants):
    """Each uploaded run must be one outing with one stake, and each fix of a match be stored once."""
    counts, outings = [], defaultdict(list)
    for player, middle, stakes in ask(stack, _OUTINGS):
        outings[player].append((middle, stakes))
    for one in uploaders:
        for first, last in one.runs:
            its = [stakes for middle, stakes in outings[one.player] if first <= middle <= last]
            counts += [len(its), *its]
    for one in contestants:
        times = f"SELECT date_part('epoch', time) FROM trails_storedfix WHERE player_id = {one.player}"
        stored = Counter(round(time, 3) for (time,) in ask(stack, times))
        counts += [stored[time] for time in one.fixes]
    ((twice,),) = ask(stack, "SELECT count(*) - count(DISTINCT (player_id, time)) FROM trails_storedfix")
    ((failed,),) = ask(stack, "SELECT count(*) FROM territory_playedcommand WHERE result = 'failed'")
    return {"lost": counts.count(0) + failed, "doubled": sum(count > 1 for count in counts) + twice}


def audit(stack, clients):
    """Compares each player's ledger with the log. A command that was set aside counts as lost."""
    logs = defaultdict(list)
    for player, kind, key, *ends in ask(stack, _LOG):
        logs[player].append((kind, key or tuple(ends)))
    ((failed, twice),) = ask(stack, _STAKES)
    found = {"lost": failed, "doubled": twice, "players out of order": 0}
    for client in clients:
        log = logs[client.player]
        promised, played = Counter(client.ledger), Counter(log)
        found["lost"] += (promised - played).total()
        found["doubled"] += (played - promised).total()
        found["players out of order"] += promised == played and log != client.ledger
    return found


def fresh_snapshots(stack, clients):
    wanted = [(client.player, client.game, client.areas) for client in clients]
    return json.loads(stack.shell(f"from tests.faults.setting import *; print(snapshots({wanted!r}))"))


def stale_maps(clients, snapshots):
    """How many clients show anything but what they may see of the areas in their view."""
    return sum(
        not client.areas or {area: items for area, (_version, items) in client.map.items()} != snapshot
        for client, snapshot in zip(clients, snapshots, strict=True)
    )


def figures(stack):
    """What the run consisted of."""
    by_game = """SELECT w.game || ' ' || c.result, count(*) FROM territory_playedcommand c
                 JOIN territory_world w ON w.id = c.world_id GROUP BY 1 ORDER BY 1"""
    news = "SELECT kind, count(*) FROM territory_event GROUP BY 1 ORDER BY 1"
    # The corners' blocks all lie in different shards, so a command that read another block spanned shards.
    spread = "SELECT count(DISTINCT shard), count(blocks) FROM territory_playedcommand"
    ((shards, spanning),) = ask(stack, spread)
    stakes = "SELECT count(*), count(*) FILTER (WHERE id IN (SELECT command FROM territory_landchange))"
    return {
        "stakes, and those that took land": ask(
            stack, f"{stakes} FROM territory_playedcommand WHERE kind = 'stake'"
        )[0],
        "commands": dict(ask(stack, by_game)),
        "news": dict(ask(stack, news)),
        "shards": shards,
        "spanning": spanning,
    }
