"""Land and walks as files for other programs."""
