"""Everything that knows of Telegram."""
