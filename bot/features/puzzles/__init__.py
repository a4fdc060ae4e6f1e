"""/puzzle, and the daily puzzle's message in a group."""
