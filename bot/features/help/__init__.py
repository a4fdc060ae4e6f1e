"""The welcome, the help and the command menu."""
