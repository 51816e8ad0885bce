"""What the forms of Accelerated, Condensed and their kin offer."""

from collections.abc import Collection

from fatelog.domain.rulesets.fate.state import StandardGame

from ..fate_common.guide import FateGuide


class StandardGuide(FateGuide[StandardGame]):
    def free_slots(self, character: str) -> Collection[str]:
        harms = {hit.harm for hit in self.state.hits_on(character)} or {None}
        return {slot for harm in harms for slot in self.state.free_slots(character, harm)}
