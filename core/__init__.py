"""The games, and all that is stored about them. It knows nothing of Telegram."""
