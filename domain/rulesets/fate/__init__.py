"""Fate as Accelerated, Condensed and Core play it. The rule files here set what differs."""
