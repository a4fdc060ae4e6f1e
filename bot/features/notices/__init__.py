"""News that no command asked for."""
