"""The practice chat: a page that lets one person be every player."""
