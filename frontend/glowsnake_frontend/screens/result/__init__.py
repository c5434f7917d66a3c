"""How a game ended, and the scoreboard."""
