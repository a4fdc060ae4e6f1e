"""Starting a season, following it, and the roll of champions."""
