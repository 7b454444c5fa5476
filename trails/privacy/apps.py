from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PrivacyConfig(AppConfig):
    name = "trails.privacy"
    verbose_name = _("Private worlds")

    def ready(self) -> None:
        from territory.games import GAMES

        from . import receivers  # noqa: F401
        from .retention import FORGET, forget_place

        for game in GAMES.values():
            game.plays(FORGET)(forget_place)
