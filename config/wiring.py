"""Every connection that runs upward: who hears each signal, and who plays the commands that all games share.

A lower layer cannot import a higher one, so this is the one place where they are joined.
"""

from django.apps import apps
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import m2m_changed, post_delete, post_migrate, post_save, pre_delete

from clans import signals as clans
from clans.models import Clan
from clans.sides import keep_clan_side, keep_own_side
from players import receivers as accounts
from players.models import Player
from players.signals import access_changed
from territory.games import GAMES
from territory.matches.changing import follow_scores
from territory.models import World
from territory.moderation import commands as edits
from territory.moderation import forgetting
from territory.moderation.group import create_group
from territory.overview import receivers as overview
from territory.push import receivers as push
from territory.rankings import receivers as rankings
from territory.rankings import revisions
from territory.seasons import ending, fading, past_maps, visits
from territory.shards.signals import history_revised, rolled_back, turns_played
from territory.worlds import changes
from territory.worlds.first import create_first_worlds
from territory.worlds.members import members_changed
from trails.atlas import growth, joining
from trails.logbook.deleting import follow_rollback
from trails.outings import following
from trails.outings.models import Outing
from trails.privacy import retention


def connect() -> None:
    for game in GAMES.values():
        game.plays(edits.KIND)(edits.play)
        game.plays(fading.WARN)(fading.warn)
        game.plays(fading.FADE)(fading.fade)
        game.plays(ending.END)(ending.end_season)
        game.plays(retention.FORGET)(retention.forget_place)

    turns_played.connect(following.follow_play)
    turns_played.connect(rankings.enter_growth)
    turns_played.connect(push.raise_alarms)
    turns_played.connect(overview.note_new_land)
    turns_played.connect(edits.log_outcomes)
    turns_played.connect(visits.follow_play)
    turns_played.connect(follow_scores)
    turns_played.connect(growth.note_ground)
    post_save.connect(joining.expect, Outing)
    rolled_back.connect(follow_rollback)
    history_revised.connect(revisions.redraw)

    clans.joined.connect(changes.merge_into_clan)
    clans.left.connect(changes.part_from_clan)
    clans.disbanded.connect(changes.release_clan_land)
    clans.side_changed.connect(changes.restyle)
    clans.side_changed.connect(overview.note_new_colour)
    post_delete.connect(rankings.forget_clan, Clan)

    post_save.connect(keep_own_side, Player)
    post_save.connect(keep_clan_side, Clan)
    post_save.connect(accounts.player_saved, Player)
    post_delete.connect(accounts.player_deleted, Player)
    user_logged_out.connect(accounts.logged_out)
    access_changed.connect(changes.recheck_sockets)
    m2m_changed.connect(members_changed, World.members.through)
    post_save.connect(push.end_with_password, Player)
    pre_delete.connect(forgetting.player_deleted, Player)
    post_delete.connect(rankings.forget_player, Player)
    post_delete.connect(past_maps.forget_player, Player)

    post_migrate.connect(create_first_worlds, apps.get_app_config("territory"))
    post_migrate.connect(create_group, apps.get_app_config("moderation"))
