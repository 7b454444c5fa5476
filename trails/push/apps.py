from django.apps import AppConfig


class PushConfig(AppConfig):
    name = "trails.push"

    def ready(self) -> None:
        from . import receivers  # noqa: F401
