"""Goals as they are typed: in days, or in the player's kilometres or miles."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from config.lib.units import unit_metres

from .models import Goal


class GoalForm(forms.Form):
    measure = forms.ChoiceField(choices=Goal.Measure.choices)
    amount = forms.FloatField(min_value=1, max_value=500)

    def clean(self) -> dict[str, Any]:
        measure, amount = self.cleaned_data.get("measure"), self.cleaned_data.get("amount", 1)
        if measure == Goal.Measure.DAYS and amount not in range(1, 8):
            raise forms.ValidationError(_("Choose from 1 to 7 whole days."))
        return {"measure": measure, "amount": amount * (1 if measure == Goal.Measure.DAYS else unit_metres())}


class ClanGoalForm(forms.Form):
    distance = forms.FloatField(min_value=0, max_value=100_000, required=False)
