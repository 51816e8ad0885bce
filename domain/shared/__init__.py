"""The verbs and events that every rule set has: characters, scenes, sessions and house rules."""
