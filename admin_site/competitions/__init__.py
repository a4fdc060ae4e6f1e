"""The pages of seasons and tournaments: those that can be shared, and the staff's."""
