"""The live map: workers broadcast each area's changes, and every web process passes them to its sockets."""
