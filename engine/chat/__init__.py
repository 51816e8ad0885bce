"""Lines typed in a chat, by people who have read no manual: reading them, and answering without the grammar."""
