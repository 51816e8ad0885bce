"""A seat's sender for lines that were typed in a chat."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from fatelog.domain.core.seat import GM
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.table.questions import Help, Question
from fatelog.domain.table.shelf import ShowShelf
from fatelog.projections.log.entry import Entry

from ..commands import questions
from ..commands.questions import Answer
from ..commands.sender import Request, Sender
from . import keeping
from .doubts import doubts
from .help import help_text
from .shelf import shelf_text
from .talk import verbatim


class ChatSender(Sender):
    def parse(self, request: Request) -> list[ParsedLine]:
        lines = super().parse(request)
        return super().parse(line) if (line := keeping.whole(lines)) else lines

    def play(self, typed: str, key: str, is_settled: Callable[[str], bool]) -> Entry | Answer:
        line = self._whole(typed)

        def use(lines: list[ParsedLine]) -> Entry | Answer:
            return self._answer_or_doubt(typed, lines, is_settled) or self._send(line, lines, key, None)

        return self._read(line, use, partial(self._sent_before, line, key, None))

    def rehearse(self, typed: str) -> None:
        """Raise whatever `play` would, and store nothing."""

        def use(lines: list[ParsedLine]) -> object:
            answer = self._answer_or_doubt(typed, lines, lambda _: False)
            return answer or questions.preview(self.view(), lines)

        self.read(self._whole(typed), use)

    def _whole(self, typed: str) -> str:
        players = (GM.player, *(each.player for each in self.view().log.table.seats.values()))
        return keeping.without_comments(verbatim(typed, players))

    def _answer_or_doubt(
        self, typed: str, lines: list[ParsedLine], is_settled: Callable[[str], bool]
    ) -> Answer | None:
        """The answer, if it is a question. For any other line, it raises the first doubt that is still open."""
        view, parsed = self.view(), lines[0]
        if isinstance(parsed.command, Help):
            return Answer(help_text(view, parsed.command.verb or ""), line=parsed.line)
        if isinstance(parsed.command, ShowShelf):
            return Answer(shelf_text(view, parsed.command.name), line=parsed.line)
        if isinstance(parsed.command, Question):
            return replace(questions.answer(view, parsed.command, self._runtime.roller), line=parsed.line)
        for doubt in doubts(view, typed, parsed):
            if not is_settled(doubt.code):
                questions.preview(view, lines)  # A line that would be refused is not worth asking about.
                raise doubt
        return None
