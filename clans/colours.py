"""The one spelling of a colour that is stored, and so reaches styles and map tiles."""

from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

validate_colour = RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Write a colour as #rrggbb."))
