"""How the milestone dice-pool game is shown."""
