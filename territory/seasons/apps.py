from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "territory.seasons"

    def ready(self) -> None:
        from territory.games import GAMES
        from territory.signals import turns_played

        from . import ending, fading, tenures

        turns_played.connect(tenures.follow_play)
        for game in GAMES.values():
            game.plays(fading.WARN)(fading.warn)
            game.plays(fading.FADE)(fading.fade)
            game.plays(ending.END)(ending.end_season)
