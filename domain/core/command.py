"""The base class of commands: the things that somebody at the table can ask to do."""

from typing import TYPE_CHECKING, ClassVar, Generic, Self

from .event import Versioned
from .game import G

if TYPE_CHECKING:
    from .play import Play


class Command(Versioned, Generic[G], frozen=True, forbid_unknown_fields=True):
    """A verb, described once. The parser, completion, help, schemas, docs and forms derive from this.

    The docstring is the help, and each field's annotation is its kind of argument. A field named
    `actor` is the `Name:` before the verb; with a default of None it may be left out.
    """

    syntax: ClassVar[str]
    """The verb and its arguments: `attack {target} with {trait} [vs {difficulty}] [hidden]`.

    Brackets make a clause optional. Clauses that begin with a word come in any order, and a lone word
    sets the flag of that name.
    """

    late_keywords: ClassVar[tuple[str, ...]] = ()
    """Words that became options of this verb, or made a longer verb of it, after it was released.

    A line that can be read without them is, so that one which used such a word as a name keeps its meaning.
    """

    topic: ClassVar[str]
    """The heading under which help and the web table list it."""

    players: ClassVar[bool] = False
    """Whether a player may send it with no actor. Players may always act for their own characters."""

    gm_only: ClassVar[bool] = False
    """Whether it is the GM's even with an actor."""

    on_stage: ClassVar[bool] = True
    """Whether an NPC that it names thereby joins the scene's cast."""

    primary: ClassVar[str | None] = None
    """The kind of thing that, tapped at the web table, should offer this command first."""

    def decide(self, play: "Play[G]") -> None:
        """Emit what happens, or raise `Refused`."""
        raise NotImplementedError

    def from_the_gm(self) -> Self:
        """What the GM must send to do what this does from a player's seat, where secrets are unknown."""
        return self

    @classmethod
    def offered(cls, state: G, actor: str | None) -> bool:
        """Whether to offer it to this character now. Only a guide for menus: `decide` is the judge."""
        return True
