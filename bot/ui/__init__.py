"""The parts that screens are made of. No screen writes anything."""
