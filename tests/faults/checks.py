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
    SELECT count(*) FILTER (WHERE result = 'failed'), count(*) - count(DISTINCT payload)
    FROM territory_playedcommand WHERE kind = 'stake'
"""


def ask(stack, sql):
    with psycopg.connect(stack.database_url) as database:
        cursor = database.execute(sql)
        return cursor.fetchall() if cursor.description else []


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
    return {
        "commands": dict(ask(stack, by_game)),
        "news": dict(ask(stack, news)),
        "shards": shards,
        "spanning": spanning,
    }
