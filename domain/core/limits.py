"""Limits, each well above real use. docs/limits.md lists them."""

from .errors import TooLarge

LINE = 10_000
NAME = 200
TEXT = 8_000
NUMBER = 1_000_000_000
DICE = 200
SIDES = 1_000
LIST = 200
COUNTDOWN_BOXES = 100
PREPS = 2_000
PREP_LINES = 500
BROUGHT = 5_000
PARKED = 20
RETIRED = 50
CHARACTERS = 1_000
SEAT_CHARACTERS = 10
SHEET_THINGS = 100
SEAT_THINGS = 50
OPEN_CHECKS = 20
SEAT_DISPUTES = 20
SEAT_ASKS = 10
ASKED_LINE = 2_000
NESTING = 8
REACH = 10_000
SEARCH_WORDS = 20
HITS = 20
"""Of each kind, unless a search asks for more."""
MOST_HITS = 500
SCRIPT_BYTES = 16 * 2**20
RULE_FILE_BYTES = 256 * 2**10


def within(size: int, limit: int, what: str) -> None:
    """Refuse a size past its limit. `what` completes "The limit is 200 ..."."""
    if size > limit:
        raise TooLarge("too_large", f"The limit is {limit:,} {what}, and this has {size:,}.")
