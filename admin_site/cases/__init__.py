"""Disputes: the queue, the case page and bans."""
