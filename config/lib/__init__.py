"""Plumbing that knows nothing of the game. Everything may import it, and it imports nothing of ours."""
