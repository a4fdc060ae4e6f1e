"""Players, groups and staff members."""
