from django import forms
from django.utils.translation import gettext_lazy as _

from .zones import DEFAULT_RADIUS_M, MAX_LATITUDE, MAX_RADIUS_M, MIN_RADIUS_M


class ZoneForm(forms.Form):
    lat = forms.FloatField(label=_("Latitude"), min_value=-MAX_LATITUDE, max_value=MAX_LATITUDE)
    lng = forms.FloatField(label=_("Longitude"), min_value=-180, max_value=180)
    radius_m = forms.IntegerField(
        label=_("Radius (m)"), initial=DEFAULT_RADIUS_M, min_value=MIN_RADIUS_M, max_value=MAX_RADIUS_M
    )
    name = forms.CharField(label=_("Name (optional)"), max_length=40, required=False)
