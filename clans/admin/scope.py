"""What keeps a leader to their own clan, for every list, address, action and autocomplete."""

from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from config.lib.refusals import Refusal

from .. import roles, wording
from .parts import ListAdmin, ReadOnly, Row


class ClanScopedAdmin(ReadOnly, ListAdmin[Row]):
    """Rows are read-only. They change by actions, which call the same rules as the site and the API."""

    clan_field = "clan"
    list_display_links: Any = None

    def sees_all(self, request: HttpRequest) -> bool:
        return super().has_view_permission(request)

    def leads(self, request: HttpRequest) -> bool:
        return roles.led_clan_id(request.user) is not None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Row]:
        rows = super().get_queryset(request)
        if self.sees_all(request):
            return rows
        return rows.filter(**{self.clan_field: roles.led_clan_id(request.user)})

    def get_list_display(self, request: HttpRequest) -> Any:
        columns = super().get_list_display(request)
        return [column for column in columns if column != "clan" or self.sees_all(request)]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return self.leads(request) or self.sees_all(request)

    def has_manage_permission(self, request: HttpRequest) -> bool:
        return self.leads(request) or request.user.has_perm("clans.change_membership")

    def for_each(
        self, request: HttpRequest, rows: Iterable[Row], act: Callable[[Row], object], news: str
    ) -> None:
        """Acts on each row by itself, so that one refusal does not hold up the rest."""
        done = []
        for row in rows:
            try:
                act(row)
                done.append(row)
            except Refusal as refusal:
                fault = _("Not done for %(name)s: %(why)s") % {"name": row, "why": refusal.message}
                messages.warning(request, fault)
        if done:
            messages.success(request, news % {"names": wording.names(done)})

    def ask(self, request: HttpRequest, rows: Iterable[Row], question: wording.Question) -> TemplateResponse:
        """A page that posts the same action again, with `confirmed`."""
        context = {
            **self.admin_site.each_context(request),
            "opts": self.opts,
            "title": question.title,
            "question": question,
            "fields": [
                ("action", request.POST["action"]),
                *((ACTION_CHECKBOX_NAME, str(row.pk)) for row in rows),
            ],
        }
        return TemplateResponse(request, "admin/clans/confirm.html", context)
