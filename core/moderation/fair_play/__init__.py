"""Finds pairs of players whose results deserve a look. It suggests, and changes nothing."""
