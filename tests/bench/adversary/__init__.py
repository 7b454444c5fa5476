"""The parts of the benchmark `doors`: invented runners, those who watch them, and their guesses."""
