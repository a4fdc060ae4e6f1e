"""Points, leaders, records and rates."""
