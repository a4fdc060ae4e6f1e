"""An admin's message to many groups, which each gets at most once."""
