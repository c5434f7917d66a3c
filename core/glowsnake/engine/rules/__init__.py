"""Every rule of play."""
