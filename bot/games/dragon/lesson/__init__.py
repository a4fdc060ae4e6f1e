"""The Dragon lesson: set positions, played on the real engine."""
