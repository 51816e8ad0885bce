"""What happens around the game and never rewinds: talk, notes, disputes and seats."""
