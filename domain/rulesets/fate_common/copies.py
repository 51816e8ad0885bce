"""Words for a further slot or task of one name, whose key is numbered as in `mild_2`."""

_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def in_words(key: str) -> str:
    """`mild_2` is "second mild", and `mild_physical` is "mild physical"."""
    name, _, number = key.rpartition("_")
    if name and number.isdecimal() and 0 <= (place := int(number) - 2) < len(_ORDINALS):
        key = f"{_ORDINALS[place]} {name}"
    return key.replace("_", " ")
