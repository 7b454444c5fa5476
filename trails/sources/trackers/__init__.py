"""Tracker apps, which play with the screen off."""
