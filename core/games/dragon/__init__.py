"""Five Elements Dragon (Rồng Ngũ Hành): a duel of cards and dragons for five seals."""
