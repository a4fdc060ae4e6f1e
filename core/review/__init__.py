"""What staff are shown of each game: its figures on a rate card, its chance, its live moves."""
