"""Settings, the staff's site, the replay page, and the commands that run each role."""
