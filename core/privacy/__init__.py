"""Forgetting a player. It touches every table, so it stands above the rest of `core`."""
