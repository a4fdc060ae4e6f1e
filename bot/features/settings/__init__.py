"""A group's settings."""
