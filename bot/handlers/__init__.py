"""From an update to a service call. Handlers run in one transaction, with no network."""
