"""Making a match, and setting it up in the lobby."""

import secrets
from collections.abc import Mapping, Sequence
from typing import cast

from django.contrib.gis.geos import GEOSGeometry, Polygon
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from shapely import to_wkb

from clans.colours import COLOURS
from clans.models import Side, new_code
from clans.sides import restyle
from config.lib import clock
from config.lib.rates import spend
from config.lib.refusals import Refusal
from players.models import Player
from players.signals import announce_access
from territory.games import GAMES
from territory.games.turns import Order
from territory.models import Entrant, Match, Team, World
from territory.rules.matches.field import CELL_M, MAX_FIELD_M, Field, Ring
from territory.rules.matches.timing import FINISHED, LOBBY
from territory.rules.sphere import LatLng
from territory.shards.queue import enqueue, lock_senders

from . import limits
from .access import may_organise
from .changing import changing
from .limits import checking_field, tidied
from .running import require

TEAM_COLOURS = (*COLOURS, "#8c510a", "#525252", "#a6b400", "#e7298a")
# A way is joined over this much in spite of a break, which is about what GPS can be off by.
NEAR_M = 30


def make(
    organiser: Player,
    name: str,
    game: str,
    teams: Sequence[str],
    minutes: int,
    field: Ring,
    no_go: Sequence[Ring] = (),
) -> Match:
    _require_leave(organiser)
    name, names = tidied(name, limits.MAX_NAME), _team_names(teams)
    spend("match-fields", organiser.pk, *limits.FIELDS)
    with checking_field():
        ground = Field(field, no_go)
        bases, home_radius = ground.fair_bases(len(names))
    with transaction.atomic():
        match = _open(organiser, _world(name, game, ground, home_radius), minutes, field, no_go, ground)
        _add_teams(match, names, bases)
    return match


def again(match: Match, organiser: Player) -> Match:
    """The codes go with the teams, so the printed sheet and the projector's link still work."""
    _require_leave(organiser)
    with changing(match) as old:
        require(old, FINISHED)
        if old.next:
            return old.next
        ground, teams = Field(old.field, old.no_go), list(old.teams.all())
        world = _world(old.world.name, old.world.game, ground, old.world.home_radius)
        old.next = new = _open(organiser, world, old.minutes, old.field, old.no_go, ground)
        new.watch_code = old.watch_code
        new.save()
        heirs = _add_teams(new, [team.name for team in teams], list(_bases(teams).values()))
        for team, heir in zip(teams, heirs, strict=True):
            Team.objects.filter(pk=team.pk).update(code=new_code())
            Team.objects.filter(pk=heir.pk).update(code=team.code)
            entrants = Entrant.objects.bulk_create(
                Entrant(match=new, team=heir, player_id=one.player_id, nickname=one.nickname)
                for one in team.entrants.all()
            )
            world.members.add(*(one.player_id for one in entrants))
        return new


def edit(
    match: Match, name: str | None = None, minutes: int | None = None, no_go: Sequence[Ring] | None = None
) -> None:
    with changing(match) as match:
        require(match, LOBBY)
        if name is not None:
            match.world.name = tidied(name, limits.MAX_NAME)
        if minutes is not None:
            match.clock = match.clock.extended((minutes - match.minutes) * 60)
            match.minutes = minutes
        if no_go is not None:
            _set_no_go(match, no_go)
        match.world.save()


def edit_team(team: Team, name: str | None = None, base: LatLng | None = None) -> None:
    with changing(team.match) as match:
        teams = list(match.teams.all())
        if name is not None:
            *_others, name = _team_names([*(one.name for one in teams if one != team), name])
            match.teams.filter(pk=team.pk).update(name=name)
            restyle(team.side, name=name)
        if base is not None:
            require(match, LOBBY)
            bases = _bases(teams) | {team.side: base}
            with checking_field():
                Field(match.field, match.no_go).check_bases(list(bases.values()), match.world.home_radius)
            _move_bases(match, teams, bases)


def replace_code(team: Team) -> None:
    Team.objects.filter(pk=team.pk).update(code=new_code())


def replace_watch_code(match: Match) -> None:
    with changing(match) as match:
        match.watch_code = new_code()


def _require_leave(organiser: Player) -> None:
    if not may_organise(organiser):
        raise Refusal("matches_off", _("The host of this server does not let you make matches."), status=403)


def _team_names(typed: Sequence[str]) -> list[str]:
    names = [tidied(name, limits.MAX_TEAM_NAME) for name in typed]
    if len({name.casefold() for name in names}) < len(names):
        raise Refusal("invalid", _("Give each team a name of its own."), status=400)
    return names


def _world(name: str, game: str, ground: Field, home_radius: int) -> World:
    return World(
        slug=f"m-{secrets.token_hex(6)}",
        name=name,
        game=game,
        private=True,
        is_match=True,
        has_doorsteps=False,
        start_lat=ground.middle[0],
        start_lng=ground.middle[1],
        bounds=_bounds(ground),
        resolution=ground.resolution,
        home_radius=home_radius,
        near_m=max(NEAR_M, CELL_M[ground.resolution]),
        max_edge_m=MAX_FIELD_M,
        stake=World.Stake.OFF,
        uploads=False,
        photos=False,
        shield_hours=None,
        trail_hours=None,
        draft_hours=None,
        fade_days=None,
    )


def _bounds(ground: Field) -> Polygon:
    return cast(Polygon, GEOSGeometry(memoryview(to_wkb(ground.bounds)), srid=4326))


def _open(
    organiser: Player, world: World, minutes: int, field: Ring, no_go: Sequence[Ring], ground: Field
) -> Match:
    lock_senders([organiser.pk])  # or two made at once would both pass the limit
    unfinished = Q(ends_at=None) | Q(ends_at__gt=clock.now()) | Q(paused_at__isnull=False)
    if Match.objects.filter(unfinished, organiser=organiser).count() >= limits.MAX_UNFINISHED:
        message = _("You have %(most)d unfinished matches already. Finish or delete one first.")
        raise Refusal("too_many_matches", message % {"most": limits.MAX_UNFINISHED})
    spend("new-matches", organiser.pk, *limits.NEW_MATCHES)
    world.save()
    world.members.add(organiser)
    return Match.objects.create(
        world=world,
        organiser=organiser,
        minutes=minutes,
        field=list(map(list, field)),
        no_go=list(no_go),
        radius_m=ground.radius_m,
    )


def _add_teams(match: Match, names: Sequence[str], bases: Sequence[LatLng]) -> list[Team]:
    teams = Team.objects.bulk_create(
        Team(match=match, name=name, colour=colour, base_lat=lat, base_lng=lng)
        for name, colour, (lat, lng) in zip(names, TEAM_COLOURS, bases, strict=False)
    )
    Side.objects.bulk_create(Side(key=team.side, name=team.name, colour=team.colour) for team in teams)
    _lay_bases(match.world, {}, _bases(teams))
    return teams


def _set_no_go(match: Match, no_go: Sequence[Ring]) -> None:
    """If one covers a base, all are placed anew."""
    spend("match-fields", match.organiser_id, *limits.FIELDS)
    teams = list(match.teams.all())
    with checking_field():
        ground = Field(match.field, no_go)
        if not all(map(ground.holds, _bases(teams).values())):
            places, _radius = ground.fair_bases(len(teams), [match.world.home_radius])
            _move_bases(match, teams, dict(zip(_bases(teams), places, strict=True)))
    match.no_go, match.world.bounds = no_go, _bounds(ground)
    # An open socket judges fixes by the bounds that it was admitted with.
    for player_id in match.entrants.values_list("player_id", flat=True):
        announce_access(player_id)


def _bases(teams: Sequence[Team]) -> dict[str, LatLng]:
    return {team.side: (team.base_lat, team.base_lng) for team in teams}


def _move_bases(match: Match, teams: Sequence[Team], bases: Mapping[str, LatLng]) -> None:
    _lay_bases(match.world, _bases(teams), bases)
    for team in teams:
        team.base_lat, team.base_lng = bases[team.side]
    Team.objects.bulk_update(teams, ["base_lat", "base_lng"])


def _lay_bases(world: World, before: Mapping[str, LatLng], after: Mapping[str, LatLng]) -> None:
    """Always in the block of the field's middle, so that these commands keep their order."""
    middle = world.start_lat, world.start_lng
    block = GAMES[world.game].order(world, "found", middle).block
    enqueue(
        world.pk, [Order("bases", {"before": dict(before), "after": dict(after), "middle": middle}, block)]
    )
