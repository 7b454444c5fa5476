"""The parts of the fault run that are called inside the server's environment, by `Stack.shell`."""

import json

from clans import charter, joining
from players.models import Player, Token
from territory.live.snapshots import Place, read_snapshots
from territory.models import World, side_of
from territory.shards.plan import current_plan
from territory.shards.replanning import apply_plan
from trails.outings.covers import lens_for

from .scripts import JOIN_SECONDS, RESOLUTION, SCRIPTS


def populate(count):
    """Makes the worlds, and gives the id and token of so many players. Every third is in a clan."""
    limits = dict.fromkeys(World.REAL_LIMITS) | {"shield_hours": 72, "join_s": JOIN_SECONDS, "near_m": 0}
    limits["trail_delay"] = 0  # or no client would see a rival's trail in so short a run
    for game in SCRIPTS:
        World.objects.create(slug=f"faults-{game}", name=game, game=game, resolution=RESOLUTION, **limits)
    World.objects.create(
        slug="faults-runs", name="Runs", max_age_s=None, trail_age_s=None, has_doorsteps=False
    )
    players = [Player.objects.create_user(f"player{number}") for number in range(count)]
    clans = [
        charter.create(leader, name=tag, tag=tag, admission="open")
        for leader, tag in zip(players[::3], ("OWL", "FOX"), strict=False)
    ]
    for number, player in enumerate(players[6::3]):
        joining.join(player, clans[number % 2].pk)
    return json.dumps([(player.pk, Token.issue(player)) for player in players])


def renumber_shards():
    """Moves every block, and so every queued command, to another shard and another worker."""
    plan = current_plan()
    apply_plan(bytes((shard + 1) % len(plan.numbers) for shard in plan.shards))


def snapshots(views):
    """What each player may see of their areas, straight from the database.

    A new socket would be given the web process's own copy.
    """
    maps = []
    for player, game, areas in views:
        world = World.objects.get(slug=f"faults-{game}")
        show = lens_for(world, player, side_of(world, player))
        stored = read_snapshots([Place(game, world.pk, area) for area in areas])
        maps.append(
            {
                place.area: {key: shown for key, item in snapshot.items.items() if (shown := show(item))}
                for place, snapshot in stored.items()
            }
        )
    return json.dumps(maps)
