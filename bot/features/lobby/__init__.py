"""Opening a table, sitting down and starting."""
