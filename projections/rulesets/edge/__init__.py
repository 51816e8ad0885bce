"""How a game of Fate's Edge is shown."""
