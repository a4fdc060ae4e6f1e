"""Opening, joining, following and watching a tournament."""
