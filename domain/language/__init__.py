"""The table language, derived from the commands' own descriptions."""
