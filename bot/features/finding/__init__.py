"""Finding an opponent outside groups: searches, invitations and their rematches."""
