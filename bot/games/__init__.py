"""Each game's frontend in chat: its routes, screens and words."""
