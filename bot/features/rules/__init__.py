"""The games' illustrated guides."""
