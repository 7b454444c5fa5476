"""Accounts in the admin. Addresses, rights and reset links are for administrators alone."""

from typing import Any

from allauth.account import admin as allauth_admin
from django import forms
from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.lib.refusals import Refusal

from . import accounts
from .models import MAX_USERNAME, Player

# Importing allauth's admin registers its copy of each address, which is not to be edited by itself.
admin.site.unregister(allauth_admin.EmailAddress)


class PlayerForm(forms.ModelForm[Player]):
    username = forms.CharField(label=_("Username"), max_length=MAX_USERNAME)

    def clean_username(self) -> str:
        try:
            return accounts.free_username(
                self.cleaned_data["username"], self.instance if self.instance.pk else None
            )
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("suspended_until") and not self.cleaned_data.get("suspension_reason"):
            self.add_error("suspension_reason", gettext("Give a reason. The player will read it."))


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
    form = PlayerForm
    list_display = ("username", "date_joined", "last_seen", "is_active", "suspended_until")
    list_filter = ("is_active", "is_bot", "is_superuser", "groups")
    search_fields = ("username",)
    ordering = ("username",)
    readonly_fields = ("date_joined", "last_seen")
    filter_horizontal = ("groups",)
    actions = ("reset_links",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.without_guests().order_by(*self.ordering)

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if obj is None:
            note = _("The player then chooses a password, through the link on the next page.")
            return [(None, {"fields": ["username", "email"], "description": note})]
        public = [
            (None, {"fields": ["username", "date_joined", "last_seen"]}),
            (_("Suspension"), {"fields": ["suspended_until", "suspension_reason"]}),
        ]
        private = [(_("Access"), {"fields": ["email", "is_active", "is_superuser", "groups"]})]
        return public + private if self.has_administer_permission(request) else public

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows a filter on any column, which would spell out an address or a password's hash.
        return lookup in (
            "is_active__exact",
            "is_bot__exact",
            "is_superuser__exact",
            "groups__id__exact",
            "groups__isnull",
        )

    def has_administer_permission(self, request: HttpRequest) -> bool:
        return isinstance(request.user, Player) and request.user.is_superuser

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_administer_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return self.has_administer_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """A bare delete would skip the commands that settle the player's land and clan."""
        return False

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if not change:
            obj.set_unusable_password()
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            accounts.set_email(obj, obj.email)

    def response_add(
        self, request: HttpRequest, obj: Player, post_url_continue: str | None = None
    ) -> HttpResponse:
        return self.reset_links(request, Player.objects.filter(pk=obj.pk))

    @admin.action(description=_("Issue password reset links"), permissions=["administer"])
    def reset_links(self, request: HttpRequest, chosen: QuerySet[Player]) -> HttpResponse:
        links = []
        for player in chosen.filter(is_bot=False):
            self.log_change(request, player, gettext("Issued a password reset link."))
            links.append((player, request.build_absolute_uri(accounts.reset_path(player))))
        context = {
            **self.admin_site.each_context(request),
            "title": _("Password reset links"),
            "links": links,
            "days": settings.PASSWORD_RESET_TIMEOUT // 86400,
        }
        return TemplateResponse(request, "admin/players/reset_links.html", context)
