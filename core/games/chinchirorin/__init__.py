"""Chinchirorin (ちんちろりん): three dice in a bowl, the banker against the table."""
