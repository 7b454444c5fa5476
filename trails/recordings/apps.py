from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RecordingsConfig(AppConfig):
    name = "trails.recordings"

    def ready(self) -> None:
        from trails.standing import PENDING_INPUTS
        from trails.verdicts import SENTENCES

        from .accepting import count_unfinished

        PENDING_INPUTS.append(count_unfinished)
        SENTENCES["no_time"] = _("It had a position but no time.")
