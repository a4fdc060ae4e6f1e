"""Fitting the computer's weights by self-play."""
