"""The sentences for this game's own events."""

from django.utils.translation import gettext_lazy as _

SENTENCES = {
    "draft_cut": _("%(rival)s cut your draft. Set %(lost)s again."),
    "cut_draft": _("You cut a draft of %(rival)s."),
    "draft_expired": _("Your draft had not grown for %(hours)d h, and is gone."),
}
