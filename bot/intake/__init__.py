"""Polling and the webhook, which store an update before Telegram hears that it came."""
