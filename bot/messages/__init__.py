"""What waits to be sent. Handlers write it, and the sender reads it."""
