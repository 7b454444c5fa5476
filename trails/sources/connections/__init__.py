"""Recordings that arrive by themselves: from intervals.icu, from a device, or shared on a phone."""
