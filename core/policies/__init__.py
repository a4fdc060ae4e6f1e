"""How each game is run, beyond its rules: settings, clocks, computer, time-outs and leaving."""
