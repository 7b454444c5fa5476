"""Forms of the account pages."""

from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.contrib.auth import authenticate
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from .models import MAX_USERNAME

EMAIL_HELP = _(
    "Only for resetting your password and, if you lead a clan, for its requests. No player sees it."
)


class SignupForm(allauth_forms.SignupForm):
    field_order = ["username", "password1", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("Everyone sees it on the map, so avoid your real name.")
        self.fields["username"].widget.attrs.update(maxlength=MAX_USERNAME, autocapitalize="none")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["email"].help_text = EMAIL_HELP
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)


class PasswordForm(forms.Form):
    """For what a login left open must not be enough to do."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not authenticate(self.request, username=self.request.user.get_username(), password=password):
            raise forms.ValidationError(_("That is not your password."))
        return password


class EmailForm(PasswordForm):
    """Asks for the password, since whoever sets the address can reset it."""

    field_order = ["email", "password"]

    email = forms.EmailField(label=_("Email"), required=False, max_length=254, help_text=EMAIL_HELP)


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What the new token is for"), max_length=60)
