"""How a game of FATEKit is shown."""
