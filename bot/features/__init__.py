"""What the bot does whatever the game: each feature's handlers and screens."""
