"""The staff pages that suggest pairs to look at."""
