"""A player's own data: quiet zones, how long positions are kept, the download, and deleting an account."""
