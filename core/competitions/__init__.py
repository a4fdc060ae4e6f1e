"""Seasons and tournaments."""
