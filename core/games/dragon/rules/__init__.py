"""The rules, as pure functions. `core.games.dragon.game` is the way in."""
