"""The log in words: entries, sentences, and what a ruling changed."""
