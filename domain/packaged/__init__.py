"""What a rule set in another package is built from. `fatelog.rules` publishes it."""
