"""Stress, consequences and recovery."""
