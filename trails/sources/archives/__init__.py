"""Importing recordings into an atlas: one file, or all that another service has exported."""
