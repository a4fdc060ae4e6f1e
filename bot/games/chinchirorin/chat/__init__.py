"""A dice table in chat."""
