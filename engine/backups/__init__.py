"""Backups of a store, restoring them, and saving what a damaged store still holds."""
