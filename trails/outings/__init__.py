"""Outings: what each walk or run came to, and the doorsteps at its ends."""
