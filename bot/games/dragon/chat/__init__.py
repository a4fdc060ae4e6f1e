"""A duel in chat: its board, panels and buttons."""
