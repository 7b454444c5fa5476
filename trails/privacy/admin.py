from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .models import WorldInvitation


@admin.register(WorldInvitation)
class WorldInvitationAdmin(admin.ModelAdmin[WorldInvitation]):
    list_display = ("__str__", "world", "note", "link", "used", "until")
    list_filter = (("world", admin.RelatedOnlyFieldListFilter),)
    list_select_related = ("world",)

    class Media:
        js = ("js/copy_link.js",)

    def may_invite(self, request: HttpRequest, obj: WorldInvitation | None = None) -> bool:
        return request.user.has_perm("territory.change_world")

    has_module_permission = has_view_permission = has_add_permission = may_invite
    has_change_permission = has_delete_permission = may_invite

    def get_readonly_fields(self, request: HttpRequest, obj: WorldInvitation | None = None) -> Any:
        return ("world", "link") if obj else ()

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its members stay, so nothing else goes with it."""
        return list(map(str, objs)), {self.opts.verbose_name_plural: len(objs)}, set(), []

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == "world__id__exact"

    @admin.display(description=_("link"))
    def link(self, invitation: WorldInvitation) -> str:
        if not invitation.works:
            return gettext("No longer works")
        button = '<a class="button" href="{}" data-copied="{}">{}</a>'
        return format_html(button, invitation.path, gettext("Copied"), gettext("Copy link"))

    @admin.display(description=_("used"))
    def used(self, invitation: WorldInvitation) -> str:
        return f"{invitation.admitted.count()} / {invitation.max_uses}"

    @admin.display(description=_("works until"))
    def until(self, invitation: WorldInvitation) -> str:
        return date_format(invitation.expires_at)
