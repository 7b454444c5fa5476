"""Bots of the practice worlds. They act when a page near them calls, by the same commands as people."""
