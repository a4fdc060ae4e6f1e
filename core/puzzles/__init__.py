"""Solving puzzles: the daily one, others near a player's level, and groups that ask for them."""
