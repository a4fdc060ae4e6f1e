"""Hearing from Telegram: store, then confirm, then handle."""
