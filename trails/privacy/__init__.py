"""Quiet zones, private and bounded worlds, how long positions are kept, and a player's own data."""
