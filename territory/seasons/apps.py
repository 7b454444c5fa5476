from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_delete


class SeasonsConfig(AppConfig):
    name = "territory.seasons"

    def ready(self) -> None:
        from territory.games import GAMES
        from territory.signals import turns_played

        from . import ending, fading, relics, tenures

        turns_played.connect(tenures.follow_play)
        post_delete.connect(relics.forget_player, sender=settings.AUTH_USER_MODEL)
        for game in GAMES.values():
            game.plays(fading.WARN)(fading.warn)
            game.plays(fading.FADE)(fading.fade)
            game.plays(ending.END)(ending.end_season)
