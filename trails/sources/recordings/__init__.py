"""Recordings and photos that come in as files, and the files that go out."""
