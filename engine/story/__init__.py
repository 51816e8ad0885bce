"""The story that stands, and projections of it that are kept current without reading it all again.

Each step has a place, which is an entry's number. A projection remembers the entry that it has read up to, asks
through which place the story is still the same, forgets what it made of later places, and reads on from there.
"""
