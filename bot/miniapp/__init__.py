"""The Mini App: a live board inside Telegram."""
