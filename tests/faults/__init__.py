"""The fault run: a crowd plays on the borders while the server's parts are killed. See docs/shards.md."""
