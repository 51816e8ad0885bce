"""The GM's corrections to Spin and gear."""

from collections.abc import Iterable
from functools import partial

from fatelog.domain.core import Refused, folded
from fatelog.domain.language.kinds import value_of

from ..fate_common.sheets.adjustments import Adjuster, Correction, common_fields
from .equipment.gear import GearBurned, GearRestored
from .rolling.bonuses import SpinGained, SpinLost
from .state import KitGame


class KitAdjuster(Adjuster):
    def fields(self) -> dict[str, Correction]:
        state: KitGame = self.play.state
        fields = super().fields() | ({"spin": self._spin} if self.sheet.pc else {})
        for gear in state.gear_of(self.sheet.id):
            fields[f"gear.{folded(gear.name)}.burned"] = partial(self._burned, gear.id)
        return fields

    def _spin(self, value: str) -> None:
        held = len(self.play.state.spin.get(self.sheet.id, ()))
        self.record(spin := self.number(held, value, 0, 100))
        if spin > held:
            self.play.emit(SpinGained(self.sheet.id, self.play.state.turns, spin - held))
        elif spin < held:
            self.play.emit(SpinLost(self.sheet.id, held - spin))

    def _burned(self, gear: str, value: str) -> None:
        if not isinstance(burned := value_of(value), bool):
            raise Refused("not_a_flag", f"{self.field} is `true` or `false`.")
        self.record(burned)
        self.play.emit_on(self.sheet, GearBurned(gear) if burned else GearRestored(gear))


def fields(state: KitGame) -> Iterable[str]:
    yield from (*common_fields(state), "spin")
    yield from (f"gear.{gear.name}.burned" for gear in state.gear.values())
