"""The computer for rule set 1, where a match is won by outgrowing the enemy."""
