"""Changing the past: undo, redo, rulings and their replay."""
