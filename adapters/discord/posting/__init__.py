"""Keeping each channel true to its campaign's log."""
