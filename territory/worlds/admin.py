from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from clans.admin.parts import LinkColumns, ListAdmin
from territory.models import World

from .models import WorldInvitation


@admin.register(WorldInvitation)
class WorldInvitationAdmin(LinkColumns, ListAdmin[WorldInvitation]):
    list_display = ("__str__", "world", "note", "link", "used", "until")
    list_filter = (("world", admin.RelatedOnlyFieldListFilter),)
    lookups = ("world__id__exact",)
    list_select_related = ("world",)

    def may_invite(self, request: HttpRequest, obj: WorldInvitation | None = None) -> bool:
        return request.user.has_perm("territory.change_world")

    has_module_permission = has_view_permission = has_add_permission = may_invite
    has_change_permission = has_delete_permission = may_invite

    def get_readonly_fields(self, request: HttpRequest, obj: WorldInvitation | None = None) -> Any:
        return ("world", "link") if obj else ()

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        listed = World.objects.visible_to(request.user)
        return super().formfield_for_foreignkey(db_field, request, queryset=listed, **options)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its members stay, so nothing else goes with it."""
        return list(map(str, objs)), {self.opts.verbose_name_plural: len(objs)}, set(), []

    @admin.display(description=_("used"))
    def used(self, invitation: WorldInvitation) -> str:
        return f"{invitation.admitted.count()} / {invitation.max_uses}"
