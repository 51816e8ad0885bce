"""From a line or a script to the entry that it makes, or the answer that it gets."""
