"""One file that holds an installation, and fits either database."""
