from django.apps import AppConfig


class RankingsConfig(AppConfig):
    name = "trails.rankings"

    def ready(self) -> None:
        from . import receivers, revisions  # noqa: F401
