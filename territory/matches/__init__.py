"""Matches: private worlds with teams, a field and a clock. What needs fixes is in `trails.matches`."""
