"""The way into the staff site: who is let in, and the lock-out."""
