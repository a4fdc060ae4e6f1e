"""Simulated duels: who can play them, what they add up to, and the fitter."""
