"""The parts of the fault run that are called inside the server's environment, by `Stack.shell`."""

import json

from clans import charter, joining
from players.models import Player, Token
from territory.live.rooms import Place, read_snapshots
from territory.models import World
from territory.shards.plan import current_plan
from territory.shards.replanning import apply_plan

from .scripts import JOIN_SECONDS, RESOLUTION, SCRIPTS


def populate(count):
    """Makes a world of each game, and gives the id and token of so many players. Every third is in a clan."""
    limits = dict.fromkeys(World.REAL_LIMITS) | {"shield_hours": 72, "join_s": JOIN_SECONDS, "near_m": 0}
    for game in SCRIPTS:
        World.objects.create(slug=f"faults-{game}", name=game, game=game, resolution=RESOLUTION, **limits)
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


def snapshots(areas_by_game):
    """Straight from the database: a new socket would be given the web process's own copy."""
    worlds = {game: World.objects.get(slug=f"faults-{game}").pk for game in areas_by_game}
    places = [Place(game, worlds[game], area) for game, areas in areas_by_game.items() for area in areas]
    found = {game: {} for game in worlds}
    for place, (version, items, _) in read_snapshots(places).items():
        found[place.game][place.area] = [version, items]
    return json.dumps(found)
