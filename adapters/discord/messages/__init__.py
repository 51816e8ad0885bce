"""What the bot says: entries, sheets and choices, laid out within Discord's limits."""
