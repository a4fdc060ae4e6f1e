"""Locks, snapshots and quick queries: how the database is used."""
