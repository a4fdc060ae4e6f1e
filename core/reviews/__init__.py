"""Reviews of finished matches: asking for one, making it, reading it and trying again."""
