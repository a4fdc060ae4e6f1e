"""What is kept about a player, and being forgotten."""
