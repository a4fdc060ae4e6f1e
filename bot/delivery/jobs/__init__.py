"""Each kind of message: how it is made, and what follows its success or failure."""
