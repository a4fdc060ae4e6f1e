"""The rules, as pure functions. `core.games.chinchirorin.game` is the way in."""
