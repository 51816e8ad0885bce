"""The terms of the rules that a question names."""

import re
from collections.abc import Iterable, Mapping

from fatelog.domain.language.everyday.english import one_slip_apart
from fatelog.projections.core.glossary import Term

from .asking import FILLER
from .glossaries import CONTENTS
from .sentence import Sentence, covered, fullest, phrase
from .sights import Sights

_SHORTEST_SLIP = 6
"""A shorter word has too many neighbours to be put right."""


class Terms:
    def __init__(self, glossary: Mapping[str, Term], sentence: Sentence, sights: Sights) -> None:
        self._glossary, self._sentence = glossary, sentence
        said = (
            (name, places)
            for name, term in glossary.items()
            for places in (*sentence.spans(phrase(name)), *sentence.find(term.words))
            if not term.tasks or name in sights.traits
        )
        names = (*sights.people.values(), *sights.items.values())
        found = fullest(said, covered(each for each in names if len(each) > 1))
        self.named = {name: places for name, places in found.items() if name != CONTENTS or len(found) == 1}
        self.hinted = fullest(
            (name, at) for name, term in glossary.items() for at in sentence.find(term.hints)
        )
        plain = sights.places | sentence.places(FILLER)
        self.unseen = [name for name, places in self.named.items() if not places <= plain]
        """Those that are not just the name of something in sight."""
        known = covered([plain, *self.named.values(), *self.hinted.values()])
        self.unknown = [key for at, key in enumerate(sentence.keys) if at not in known and key.isalpha()]
        """The words that mean nothing at this table."""

    def for_the_task(self, line: Sentence) -> Iterable[str]:
        """The skills that cover what this line wants to try."""
        return fullest((name, at) for name, term in self._glossary.items() for at in line.find(term.tasks))

    def respelt(self) -> Sentence | None:
        """The question with each word that is a slip from a term put right, if it has any."""
        names = " ".join(f"{name} {term.words}" for name, term in self._glossary.items())
        known = sorted({word for word in re.findall(r"\w+", names.lower()) if len(word) >= _SHORTEST_SLIP})
        slips = (key for key in self.unknown if len(key) >= _SHORTEST_SLIP)
        meant = {key: word for key in slips for word in known if one_slip_apart(key.removesuffix("s"), word)}
        return Sentence([meant.get(key, key) for key in self._sentence.text.split()]) if meant else None
