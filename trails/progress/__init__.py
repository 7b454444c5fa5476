"""Goals, streaks, bests and badges."""
