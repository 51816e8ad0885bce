"""What the usual words of the dice-pool game come to, at this table and this step of the round."""
