"""Leaderboards, profiles and the feed."""
