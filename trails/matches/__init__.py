"""What matches do with fixes, and their routes: the end of play, the time-lapse, and deleting guests."""
