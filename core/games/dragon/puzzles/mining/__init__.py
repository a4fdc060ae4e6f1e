"""Finding puzzles in self-play, and proving them."""
