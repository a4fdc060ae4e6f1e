"""Knockouts and leagues of a rated game for two."""
