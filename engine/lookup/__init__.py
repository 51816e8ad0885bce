"""Finding things again: search, the filtered log and the recap."""
