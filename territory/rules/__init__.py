"""The rules of both games: pure, with no database, no clock and nothing of Django."""
