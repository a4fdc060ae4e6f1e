"""The admin pages for cases and bans."""
