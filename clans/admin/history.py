from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from ..models import Entry
from .scope import ClanScopedAdmin


@admin.register(Entry)
class HistoryAdmin(ClanScopedAdmin[Entry]):
    list_display = ("player", "clan", "kind", "by", "at")
    list_select_related = ("clan", "player", "by")
    list_filter = ("kind",)
    lookups = ("kind__exact",)
    search_fields = ("player__username",)
    search_help_text = _("Part of a name.")
