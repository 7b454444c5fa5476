"""Loops that a player means to run, and what each would win."""
