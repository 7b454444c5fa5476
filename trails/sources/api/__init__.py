"""The routes of play."""
