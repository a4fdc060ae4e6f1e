"""Five Elements Dragon on the Mini App's live board."""
