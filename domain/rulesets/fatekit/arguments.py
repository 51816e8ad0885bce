"""Kinds of argument whose unknown names have a likely cause, which the error then gives."""

from typing import Annotated

from fatelog.domain.core import Suggestion, Unknown, did_you_mean
from fatelog.domain.language.kinds import Fields, Ref
from fatelog.domain.language.scope import Scope


class _OwnGear(Ref):
    """A piece of the actor's gear. A friend's is in play too, so the error says whose it is."""

    def bind(self, value: str, scope: Scope, fields: Fields) -> str:
        try:
            return super().bind(value, scope, fields)
        except Unknown:
            for piece in scope.exactly(value, scope.things(self.kind)):
                message = f'"{piece.name}" belongs to {scope.state.characters[piece.owner or ""].name}.'
                hint = "A character uses, burns and repairs only their own gear."
                raise Unknown("unknown_gear", message, hint) from None
            raise


class _SkillToGain(Ref):
    """A skill of the game's list, which the GM can lengthen."""

    def bind(self, value: str, scope: Scope, fields: Fields) -> str:
        try:
            return super().bind(value, scope, fields)
        except Unknown as error:
            if did_you_mean(value, (each.name for each in self.choices(scope, fields))):
                raise
            hint = (
                f"{error.hint} The GM can add one to the game with `house skills.NAME.trappings []`.".strip()
            )
            raise Unknown(
                "unknown_trait", f'This game has no skill called "{value}".', hint, Suggestion("House")
            ) from None


OwnGear = Annotated[str, _OwnGear("gear", of="actor")]
SkillToGain = Annotated[str, _SkillToGain("trait", of="actor")]
