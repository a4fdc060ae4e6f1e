"""Fitting the weights of the rule set 2 computer by self-play."""
