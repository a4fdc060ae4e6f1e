"""Each game's home, and what they all offer. Their rules use the standard library only."""
