"""`glowsnake tournament`: every player of a roster meets every other."""
