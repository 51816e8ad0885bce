"""Two rule sets for fatelog: the game Low Tide, and omens for Fate Accelerated."""
