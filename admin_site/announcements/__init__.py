"""The pages on which an admin announces something to groups."""
