"""Pools of dice, and checks."""
