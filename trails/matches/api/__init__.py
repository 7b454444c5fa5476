"""The routes of matches, as docs/matches-api.md has them."""
