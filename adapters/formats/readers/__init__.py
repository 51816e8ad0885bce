"""A reader for each kind of file that characters are imported from."""
