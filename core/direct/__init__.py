"""Direct duels: played in each player's private chat, rated, and for no points."""
