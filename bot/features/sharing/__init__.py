"""Sending an invitation or a result to any chat, and challenges that come of a result."""
