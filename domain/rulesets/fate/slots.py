"""Which consequence slots, or boxes of conditions, one sheet has."""

from collections import Counter
from collections.abc import Collection, Iterable

from ..fate_common.pieces import Sheet
from ..fate_common.settings import Slot
from ..fate_common.state import has_slot
from .settings import ConditionBox, FateSettings


def slots_on(
    settings: FateSettings, sheet: Sheet, bought: Iterable[str], filled: Collection[str]
) -> dict[str, Slot]:
    """Lightest first. `bought` are those that stunts add. A second of one name is called as in `mild_2`."""
    listed, table = settings.consequence_slots(), settings.slot_table()
    owned = [name for name, slot in listed.items() if has_slot(sheet, name, slot)]
    added = [name for name in bought if name in listed and sheet.size is None]
    counts = _boxes(settings, owned, added) if settings.conditions else Counter([*owned, *added])
    slots: dict[str, Slot] = {}
    for name, slot in table.items():
        numbered = (f"{name}_{number}" for number in range(2, counts[name] + 1))
        # A slot that is filled stays, even when what gave it is gone.
        held = (each for each in filled if each == name or (each not in table and first_of(each) == name))
        slots |= dict.fromkeys([*([name] if counts[name] else []), *numbered, *held], slot)
    return dict(sorted(slots.items(), key=lambda item: item[1].shifts))


def first_of(slot: str) -> str:
    """The slot that a numbered one is a copy of."""
    name, _, number = slot.rpartition("_")
    return name if number.isdecimal() else slot


def within_rows(free: dict[str, Slot], slots: dict[str, Slot], filled: Collection[str]) -> dict[str, Slot]:
    """Separate conditions have two boxes each, but those of one severity can only fill half of them between them."""
    room: Counter[str] = Counter()
    for name, slot in slots.items():
        if isinstance(slot, ConditionBox):
            room[slot.severity] += (name != f"{slot.condition}_2") - (name in filled)
    usable = {}
    for name, slot in free.items():
        if isinstance(slot, ConditionBox):
            room[slot.severity] -= 1
            if room[slot.severity] < 0:
                continue
        usable[name] = slot
    return usable


def _boxes(settings: FateSettings, owned: list[str], added: list[str]) -> Counter[str]:
    """A severity brings its conditions. A further slot brings its worth in boxes of the condition most like it."""
    listed, conditions = settings.consequence_slots(), settings.condition_boxes()
    severities = {box.severity for box in conditions.values()}
    counts = Counter(name for name in (*owned, *added) if listed[name].extreme)
    for name, box in conditions.items():
        if box.severity in owned:
            counts[name] = 2 if settings.separate_conditions else 1
    for slot in (listed[name] for name in (*(each for each in owned if each not in severities), *added)):
        alike = [box for box in conditions.values() if listed[box.severity].shifts == slot.shifts]
        fitting = [box for box in alike if slot.harm in (None, box.treated_as)]
        if fitting and not slot.extreme:
            counts[fitting[0].condition] += max(slot.shifts // fitting[0].shifts, 1)
    return counts
