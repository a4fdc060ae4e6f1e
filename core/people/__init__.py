"""Players, groups, staff and bans."""
