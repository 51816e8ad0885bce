"""Telling followers of new entries, whichever process made them."""
