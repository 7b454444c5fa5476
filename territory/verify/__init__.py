"""Checking each world against its log, and the checkpoints that let the log be short."""
