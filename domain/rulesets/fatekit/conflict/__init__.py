"""Initiative, movement, harm and healing."""
