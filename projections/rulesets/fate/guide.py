"""What the forms of Accelerated, Condensed and their kin offer."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from fatelog.domain.rulesets.fate.state import StandardGame
from fatelog.projections.core.menu import Field

from ..fate_common.guide import FateGuide


class StandardGuide(FateGuide[StandardGame]):
    def usual(self, field: Field, values: Sequence[str], given: Mapping[str, Any]) -> str | None:
        """Treatment begins with the trait for the wound's kind of harm."""
        patient = str(given.get("patient"))
        if given.get("type") != "Treat" or field.name != "trait" or patient not in self.state.characters:
            return None
        wound = self.state.consequences(patient).get(str(given.get("slot")))
        cure = self.state.settings.treatment.get(wound.harm or "") if wound else None
        return cure if cure in values else None

    def free_slots(self, character: str) -> Collection[str]:
        harms: list[str | None] = [hit.harm for hit in self.state.hits_on(character)]
        return {slot for harm in harms or [None] for slot in self.state.free_slots(character, harm)}
