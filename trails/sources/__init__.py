"""The ways by which positions come in. Each one reads its own format and hands fixes to intake."""
