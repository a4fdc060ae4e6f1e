"""Released names that have no counterpart now, written on top of what took their place."""
