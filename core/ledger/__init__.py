"""Points, ratings, and the standings and records that they make."""
