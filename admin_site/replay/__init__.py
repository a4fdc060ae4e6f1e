"""The public replay page of a finished match."""
