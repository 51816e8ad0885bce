"""fatelog."""
