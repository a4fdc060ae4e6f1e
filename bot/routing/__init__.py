"""From an update to its handler. Handlers run once, in one transaction, with no network."""
