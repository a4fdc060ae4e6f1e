"""Signs of life, and how much is being played."""
