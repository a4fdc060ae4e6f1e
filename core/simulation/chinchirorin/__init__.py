"""Simulated dice tables, and how they compare with the exact odds."""
