from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ShardsConfig(AppConfig):
    name = "territory.shards"
    verbose_name = _("Server")
