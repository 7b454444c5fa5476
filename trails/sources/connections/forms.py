from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.models import Player
from trails.sources.recordings.sports import NAMES

from .connecting import usual_world, worlds_for


class ConnectionForm(forms.Form):
    # The widget never writes its value back into the page.
    key = forms.RegexField(
        r"\A[!-~]{8,200}\Z",
        label=_("API key"),
        strip=True,
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text=_("It is in intervals.icu under Settings, Developer Settings."),
        error_messages={"invalid": _("That is not a key. Copy it again, with nothing around it.")},
    )

    def __init__(self, player: Player, is_connected: bool, data: Any = None) -> None:
        usual = usual_world(player)
        super().__init__(data, initial={"world": usual and usual.slug}, label_suffix="")
        self.fields["key"].required = not is_connected
        choices = [(world.slug, gettext(world.name)) for world in worlds_for(player)]
        self.fields["world"] = forms.ChoiceField(label=_("World"), choices=choices)


class SportsForm(forms.Form):
    sports = forms.MultipleChoiceField(choices=list(NAMES.items()), required=False)
