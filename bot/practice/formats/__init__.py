"""Telegram's text, markup and JSON."""
