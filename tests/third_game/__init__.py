"""Nim, a game that exists only to prove that games are plug-ins."""
