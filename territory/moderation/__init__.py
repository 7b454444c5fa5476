"""What moderators do: reports, edits of the map with their undo, and measures against players."""
