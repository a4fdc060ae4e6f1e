"""From a stored update to its handler, once and in order."""
