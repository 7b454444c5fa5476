from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class TerritoryConfig(AppConfig):
    name = "territory"
    verbose_name = _("Territory")

    def ready(self) -> None:
        from . import receivers  # noqa: F401
        from .first_worlds import create_first_worlds

        post_migrate.connect(create_first_worlds, sender=self)
