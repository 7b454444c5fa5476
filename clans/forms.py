"""Forms of the clan pages."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from config.lib.errors import first_fault
from config.lib.refusals import Refusal

from . import charter
from .colours import validate_colour
from .models import Clan, Invitation


class SharingForm(forms.Form):
    shares_position = forms.BooleanField(
        label=_("Show my live position to my clanmates"), required=False, label_suffix=""
    )


class RequestForm(SharingForm):
    message = forms.CharField(label=_("A word to the leader (optional)"), max_length=200, required=False)

    field_order = ["message", "shares_position"]


class ClanForm(forms.ModelForm[Clan]):
    class Meta:
        model = Clan
        fields = charter.FIELDS
        widgets = {"colour": forms.ColorInput, "description": forms.Textarea({"rows": 3})}


class InvitationForm(forms.ModelForm[Invitation]):
    class Meta:
        model = Invitation
        fields = ("note", "days", "max_uses")


class ColourForm(forms.Form):
    colour = forms.CharField(validators=[validate_colour])


class SearchForm(forms.Form):
    q = forms.CharField(max_length=100, required=False)


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """The data of a form that has no page of its own on which to show a fault."""
    if not form.is_valid():
        raise Refusal(
            "invalid", first_fault({field: list(faults) for field, faults in form.errors.items()}), status=400
        )
    return form.cleaned_data
