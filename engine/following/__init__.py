"""Telling followers of new entries: in one campaign from one seat, or in a whole store."""
