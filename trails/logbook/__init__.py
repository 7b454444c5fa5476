"""A player's outings as they are shown them: the open one, the finish screen and the list."""
