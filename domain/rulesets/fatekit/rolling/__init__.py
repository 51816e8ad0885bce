"""Tests, their bonuses and their outcomes."""
