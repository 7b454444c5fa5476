"""What the admin pages of clans share with those of other packages."""

from datetime import datetime
from typing import Any, Protocol, TypeVar

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.lib.times import day

Row = TypeVar("Row", bound=Model)


class ListAdmin(admin.ModelAdmin[Row]):
    """A list under its own name, which can be filtered by `lookups` alone."""

    lookups: tuple[str, ...] = ()
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows a filter on any column of the row, shown or not.
        return lookup in self.lookups

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        title = str(self.opts.verbose_name_plural)
        return super().changelist_view(
            request, {"title": title[:1].upper() + title[1:], **(extra_context or {})}
        )


class ReadOnly:
    """For rows that no form adds, changes or deletes."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Link(Protocol):
    @property
    def path(self) -> str: ...
    @property
    def works(self) -> bool: ...
    @property
    def expires_at(self) -> datetime: ...


class LinkColumns:
    """For a list of invitation links."""

    class Media:
        js = ("js/copy_link.js",)

    @admin.display(description=_("link"))
    def link(self, invitation: Link) -> str:
        if not invitation.works:
            return gettext("No longer works")
        button = '<a class="button" href="{}" data-copied="{}">{}</a>'
        return format_html(button, invitation.path, gettext("Copied"), gettext("Copy link"))

    @admin.display(description=_("works until"))
    def until(self, invitation: Link) -> str:
        return day(invitation.expires_at)
