"""Django's admin puts a model's name after a verb as it is, where Russian and others need another case."""

from typing import Any

from django.db.models.options import Options
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

AFTER_A_VERB = {
    "clan": pgettext_lazy("after Add, Change or View", "clan"),
    "group": pgettext_lazy("after Add, Change or View", "group"),
    "history entry": pgettext_lazy("after Add, Change or View", "history entry"),
    "invitation link": pgettext_lazy("after Add, Change or View", "invitation link"),
    "invitation to a world": pgettext_lazy("after Add, Change or View", "invitation to a world"),
    "map edit": pgettext_lazy("after Add, Change or View", "map edit"),
    "measure": pgettext_lazy("after Add, Change or View", "measure"),
    "member": pgettext_lazy("after Add, Change or View", "member"),
    "player": pgettext_lazy("after Add, Change or View", "player"),
    "report": pgettext_lazy("after Add, Change or View", "report"),
    "request to join": pgettext_lazy("after Add, Change or View", "request to join"),
    "world": pgettext_lazy("after Add, Change or View", "world"),
}


def after_a_verb(model: "Options[Any]") -> str:
    with translation.override(None):
        english = str(model.verbose_name)
    return str(AFTER_A_VERB.get(english, model.verbose_name))


def declined(title: object, model: "Options[Any]") -> object:
    """A page's title, put right if it is one of Django's own."""
    for words in _("Add %s"), _("Change %s"), _("View %s"), _("Select %s to change"), _("Select %s to view"):
        if title == words % model.verbose_name:
            return words % after_a_verb(model)
    return title
