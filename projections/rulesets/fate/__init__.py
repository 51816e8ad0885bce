"""How a game of Fate Accelerated, Condensed or Core is shown."""
