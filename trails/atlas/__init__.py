"""The atlas: a player's private world, in which every outing that they ever made is staked."""
