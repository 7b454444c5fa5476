"""Commands: queued by place, played in order under the locks of their shards, and logged."""
