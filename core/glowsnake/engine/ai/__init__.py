"""What an AI sees, and asking it for a move."""
