"""Rate cards: their list, history and editor."""
