"""The decisions that the Fate rule sets share, as prompts."""
