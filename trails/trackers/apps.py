from django.apps import AppConfig


class TrackersConfig(AppConfig):
    name = "trails.trackers"

    def ready(self) -> None:
        from trails.verdicts import SENTENCES

        from .reasons import REASONS

        SENTENCES.update(REASONS)
