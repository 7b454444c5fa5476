"""Web Push for a cut trail or lost land."""
