"""Disputes and proof."""
