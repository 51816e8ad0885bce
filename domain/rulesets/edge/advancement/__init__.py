"""XP, reputation, and what downtime buys and keeps up."""
