"""Effects and formulas: running them, and judging what they are worth."""
