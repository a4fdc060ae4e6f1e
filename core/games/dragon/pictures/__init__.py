"""Pictures of Five Elements Dragon."""
