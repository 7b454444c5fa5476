"""The moderators' pages."""

from . import edits, measures, reports, worlds  # noqa: F401
