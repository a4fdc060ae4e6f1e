"""What a handler is given and declares. `bot.dispatch.routes` is the table of them."""
