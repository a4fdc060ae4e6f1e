"""A match's life, from its lobby to its result. Nothing here knows a game by name."""
