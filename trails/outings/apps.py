from django.apps import AppConfig


class OutingsConfig(AppConfig):
    name = "trails.outings"

    def ready(self) -> None:
        from . import receivers  # noqa: F401
