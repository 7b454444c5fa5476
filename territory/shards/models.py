"""The shards and the log under the names, and with the permissions, that the admin shows them by."""

from django.utils.translation import gettext_lazy as _

from territory.models import PlayedCommand, Shard


class ShardMap(Shard):
    class Meta:
        proxy = True
        default_permissions = ("view",)
        verbose_name = _("shard")
        verbose_name_plural = _("shards")


class SetAside(PlayedCommand):
    class Meta:
        proxy = True
        default_permissions = ("view",)
        verbose_name = _("set-aside command")
        verbose_name_plural = _("set-aside commands")
