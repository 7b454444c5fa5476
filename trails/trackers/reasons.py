"""Why something that a tracker or a file held never became a fix."""

from django.utils.translation import gettext_lazy as _

REASONS = {
    "no_position": _("It held no position: a status message, or a moment without a signal."),
    "bad_position": _("Its coordinates are not a place on Earth."),
    "bad_time": _("Its time is impossible or cannot be read."),
    "unreadable": _("The message is not in this app's format. Check the address in the app's settings."),
    "encrypted": _("The message is encrypted. Remove the encryption key in the app's settings."),
    "ping": _("It was a ping, which repeats an old position."),
    "too_many": _("The message was over 2 MB or 5,000 positions. Choose smaller batches in the app."),
    "barred": _("Your account could not play in this world at the time."),
}
