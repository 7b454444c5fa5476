"""Colours of sides. They reach styles and map tiles, so one spelling alone is stored."""

from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

# New players get these in turn, and the map's menu offers them. The first six are Okabe and Ito's,
# chosen to stay apart under colour blindness.
PALETTE = {
    "#0072b2": _("Blue"),
    "#d55e00": _("Orange"),
    "#009e73": _("Green"),
    "#cc79a7": _("Pink"),
    "#e69f00": _("Amber"),
    "#56b4e9": _("Sky blue"),
    "#7b3294": _("Violet"),
    "#b2182b": _("Red"),
}
COLOURS = tuple(PALETTE)

validate_colour = RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Write a colour as #rrggbb."))
