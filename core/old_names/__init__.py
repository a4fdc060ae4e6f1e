"""Keeps the Python names of earlier releases working. `table.toml` lists them."""
