"""Finding an opponent outside a group: searches, invitations and rematches."""
