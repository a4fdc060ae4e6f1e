"""A simulated community, to explore the site with."""
