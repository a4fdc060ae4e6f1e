"""A finished match's review in chat."""
