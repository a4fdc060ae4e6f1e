"""Each game's face in chat: its routes, screens and words."""
