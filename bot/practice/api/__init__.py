"""The Bot API: what the bot can ask of the stand-in over HTTP."""
