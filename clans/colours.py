"""Colours of sides. They reach styles and map tiles, so one spelling alone is stored."""

from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7b3294", "#b2182b")

validate_colour = RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Write a colour as #rrggbb."))
