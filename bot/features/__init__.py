"""What the bot does whatever the game: a folder each, with its handlers and screens."""
