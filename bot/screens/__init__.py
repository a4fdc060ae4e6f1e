"""What players see: captions, buttons and which picture. No screen writes anything."""
