"""The menu, and the commands that Telegram lists."""
