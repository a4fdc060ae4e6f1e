"""Matches played offline by computer players, and what they add up to. No database."""
