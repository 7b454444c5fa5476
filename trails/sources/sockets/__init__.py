"""The map page's socket: fixes come in, and the live map and news go out. docs/api.md has the messages."""
