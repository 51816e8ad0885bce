"""An audit from beginning to end, in one pass and in flat memory."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, tee
from typing import Literal

from fatelog.domain.campaign.entry import StoredEntry
from fatelog.domain.campaign.errata import FIRST_RELEASE, errata_since, rules_version
from fatelog.domain.campaign.step import evolve
from fatelog.domain.core import AnyGame, StorageError
from fatelog.domain.core.seat import GM
from fatelog.domain.table.retraction import EntryRetracted

from ..storage.catalogue import Claim
from ..storage.database import Damaged, Database
from ..storage.entries import EntryStore, Rows
from ..storage.records import SealedEntry
from ..transfer.archive import Archive
from ..transfer.verify import Chain, checked, checked_rows, stored_rows
from ..view import CampaignView
from .aftermath import Aftermath
from .discretion import Gathering, discretion_of, is_hidden
from .entries import check_entry
from .findings import LISTED, UNFIT, Audit, Fault, Finding, caveats, summary
from .rebuilding import Rebuild, Recorded
from .steps import StepCheck

Verdict = Literal["follows", "corrected", "unchecked", "faulty"]


def audit_archive(archive: Iterable[bytes], session: int | None = None, head: str | None = None) -> Audit:
    """Audit an archive's lines, a player's copy too. `session` narrows the page of discretion, and not the check.

    Raises `CheckFailed` if the hashes do not agree, or if none of them is `head`.
    """
    opened, hashes = Archive(archive), Chain(head)
    entries = ((sealed, None) for sealed in checked(opened, hashes))
    return _audit(opened.opening.name, entries, hashes, None, session)


def audit_stored(
    database: Database, claim: Claim, session: int | None = None, head: str | None = None
) -> Audit:
    source, hashes = EntryStore(database, claim.id, {}), Chain(head)
    to_check, rows = tee(stored_rows(source))
    entries = zip(checked_rows(to_check, hashes), rows, strict=True)
    return _audit(claim.name, entries, hashes, source, session)


def _audit(
    name: str,
    entries: Iterator[tuple[SealedEntry, Rows | None]],
    hashes: Chain,
    source: EntryStore | None,
    session: int | None,
) -> Audit:
    if (first := next(entries, None)) is None:
        hashes.verdict()  # It says that entry 1 is missing.
    assert first
    with closing(Rebuild(name, first[0], source)) as rebuild:
        auditor = _Auditor(rebuild)
        for sealed, rows in chain([first], entries):
            auditor.take(sealed, rows)
        counts, kept_at = auditor.counts, hashes.verdict().kept_at
        discretion = None
        if not auditor.lost:
            try:
                view = CampaignView(rebuild.log, GM)
                discretion = auditor.gathering.page(view) if session is None else discretion_of(view, session)
            except (Damaged, *UNFIT):
                if not counts["faulty"]:
                    raise
        return Audit(
            ok=not counts["faulty"],
            campaign=name,
            entries=hashes.entries,
            head=hashes.head,
            follows=counts["follows"],
            corrected=counts["corrected"],
            unchecked=counts["unchecked"],
            faulty=counts["faulty"],
            faults=tuple(auditor.listed["faulty"]),
            corrections=tuple(auditor.listed["corrected"]),
            withheld=tuple(auditor.listed["unchecked"]),
            kept_at=kept_at,
            caveats=tuple(caveats(hashes.entries, kept_at, auditor.partial)),
            discretion=discretion,
            summary=tuple(
                summary(
                    hashes.entries,
                    counts["faulty"],
                    counts["corrected"],
                    counts["unchecked"],
                    auditor.partial,
                )
            ),
        )


class _Auditor:
    def __init__(self, rebuild: Rebuild) -> None:
        self._rebuild = rebuild
        self._version = FIRST_RELEASE
        self._errata = errata_since(rebuild.log.rules, FIRST_RELEASE)
        self.partial = False
        self._secret_since = -1
        self._blank_move: int | None = None
        """The latest move of which nothing can be read."""
        self._aftermath = Aftermath()
        self.gathering = Gathering(GM)
        self.counts: Counter[Verdict] = Counter()
        self.listed: dict[Verdict, list[Finding]] = {"faulty": [], "corrected": [], "unchecked": []}
        self.lost = False
        """Whether an entry has left no game to go on with."""

    def take(self, sealed: SealedEntry, rows: Rows | None) -> None:
        if self.lost:
            self.counts["unchecked"] += 1
            return
        log = self._rebuild.log
        try:
            recorded = self._rebuild.read(sealed, rows)
            verdict, text, game = self._judge(recorded)
            entry = recorded.entry
            before = log.base_game(GM, entry)
            self._hide_retracted(entry)
            self._rebuild.add(entry, game or evolve(before, entry.events, GM))
            self.gathering.add(entry, before, log.table, not recorded.whole)
        except (Damaged, *UNFIT) as error:
            cause = error.fault if isinstance(error, Damaged) else "its events do not fit the game before it"
            verdict, text = "faulty", f"Nothing after it can be checked, because {cause}."
            self.lost = True
        self.counts[verdict] += 1
        if text and len(self.listed[verdict]) < LISTED:
            self.listed[verdict].append(Finding(log.head + 1, text))

    def _hide_retracted(self, entry: StoredEntry) -> None:
        log = self._rebuild.log
        for number in (each.entry for each, _ in entry.events if isinstance(each, EntryRetracted)):
            if 0 < number <= log.head and not is_hidden(log.entry(number)):
                self.gathering.hide(number)

    def _judge(self, recorded: Recorded) -> tuple[Verdict, str, AnyGame | None]:
        """The verdict, what there is to say of it, and the game after the entry if the check has worked it out."""
        log, entry = self._rebuild.log, recorded.entry
        if recorded.rules_version != self._version:
            self._note_version(recorded)
        self.partial |= not recorded.whole
        if recorded.unseen and entry.moves:
            self._secret_since = entry.number
        if recorded.blank and entry.moves:
            self._blank_move = entry.number
        if not 0 <= entry.base < entry.number:
            raise Damaged("it builds on no earlier entry")
        check = StepCheck(log, self._errata, self.partial)
        try:
            game = check_entry(check, recorded, self._secret_since)
        except Fault as fault:
            if not self._aftermath.clears(check, recorded):
                return "faulty", self._explained(fault, check, entry), None
            game = None
        self._aftermath.follow(entry)
        if check.excused:
            return "corrected", " ".join(dict.fromkeys(each.text for each in check.excused)), game
        if check.unchecked or not recorded.whole:
            return "unchecked", _why_unchecked(recorded), game
        return "follows", "", game

    def _explained(self, fault: Fault, check: StepCheck, entry: StoredEntry) -> str:
        text = str(fault)
        if earlier := self._aftermath.cause:
            # The log's own words would be worked out from the earlier fault, and quote what nobody recorded.
            text = f"{fault.brief} Entry {earlier} is faulty too, and may be the cause."
        if self._blank_move:
            text += f" All of entry {self._blank_move} is withheld. If it was blanked, that may be the cause."
        self._aftermath.begin(check.log, entry, fault)
        return text

    def _note_version(self, recorded: Recorded) -> None:
        """The version never falls, or an entry could be passed off as one from before a correction."""
        rules, (shared, own) = self._rebuild.log.rules, recorded.rules_version
        if shared > rules_version(rules)[0] or own > rules_version(rules)[1]:
            message = f"Entry {recorded.entry.number} was played under newer rules than this fatelog knows."
            raise StorageError("newer_format", message, "Upgrade fatelog.")
        self._version = (max(shared, self._version[0]), max(own, self._version[1]))
        self._errata = errata_since(rules, self._version)


def _why_unchecked(recorded: Recorded) -> str:
    if recorded.whole:
        return "A secret takes part in it."
    if not recorded.blank:
        return "Part of it is withheld."
    effect = ", though it changed the game" if recorded.entry.moves else ""
    return f"It bears the name of {recorded.entry.author}, and all of it is withheld{effect}."
