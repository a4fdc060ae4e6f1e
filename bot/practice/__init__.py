"""A local stand-in for the Telegram Bot API, and the practice chat page in front of it."""
