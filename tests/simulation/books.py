"""What must balance after every entry."""


def check_books(chronicle, before, entry, after):
    pass
