from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class ClansConfig(AppConfig):
    name = "clans"

    def ready(self) -> None:
        from .sides import keep_own_side

        post_save.connect(keep_own_side, sender=settings.AUTH_USER_MODEL)
