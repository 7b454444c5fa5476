from django.apps import AppConfig


class OverviewConfig(AppConfig):
    name = "territory.overview"

    def ready(self) -> None:
        from . import receivers  # noqa: F401
