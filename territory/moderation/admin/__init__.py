"""The moderators' pages."""

from . import edits, measures, reports  # noqa: F401
