"""Five Elements Dragon in chat."""
