from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class ClansConfig(AppConfig):
    name = "clans"
    verbose_name = _("Clans")

    def ready(self) -> None:
        from .sides import keep_clan_side, keep_own_side

        post_save.connect(keep_own_side, sender=settings.AUTH_USER_MODEL)
        post_save.connect(keep_clan_side, sender="clans.Clan")
