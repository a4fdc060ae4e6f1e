"""Who comes and goes in a group, and what its admins may do."""
