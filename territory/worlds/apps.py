from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class WorldsConfig(AppConfig):
    name = "territory.worlds"
    # Stored tables and the admin's addresses carry this label.
    label = "privacy"
    verbose_name = _("Private worlds")
