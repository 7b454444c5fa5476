"""A player's first page."""
