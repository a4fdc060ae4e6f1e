"""Rate cards: those in force, their history and their editing."""
