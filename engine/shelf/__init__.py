"""The GM's shelf: its verbs, reading it, and putting sheets on it."""
