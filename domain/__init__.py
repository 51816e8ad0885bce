"""The rules. Pure: no I/O, clock, randomness or logging."""
