"""Disputes, decisions, warnings and bans."""
