"""Sentences for talk, the notebook, and the sharing and retracting of them."""

from fatelog.domain.core import AnyGame, listing
from fatelog.domain.table import notebook, retraction, sharing, talk

from ..core.narrator import Moment, Narrator
from .free_rolls import working

Now = Moment[AnyGame]
tells = Narrator()


def _speaker(character: str | None, now: Now) -> str:
    return now.name(character) if character else now.author


@tells
def _said(event: talk.Said, now: Now) -> str:
    return f'{_speaker(event.character, now)}: "{event.text}"'


@tells
def _emoted(event: talk.Emoted, now: Now) -> str:
    # The star tells it from the engine's own sentences: "Mira gains a fate point."
    return f"* {_speaker(event.character, now)} {event.text}"


@tells
def _out_of_character(event: talk.SaidOutOfCharacter, now: Now) -> str:
    return f"{now.author}, out of character: {event.text}"


@tells
def _whispered(event: talk.Whispered, now: Now) -> str:
    return f'{now.author} whispers to {listing(event.to)}: "{event.text}"'


@tells
def _noted(event: talk.NoteTaken, now: Now) -> str:
    return f"{now.author} notes: {event.text}"


@tells
def _page_written(event: notebook.PageWritten, now: Now) -> str:
    return f'{now.author} writes the page "{event.title}".'


@tells
def _handed_out(event: notebook.HandoutGiven, now: Now) -> str:
    if event.to:
        return f'{now.author} hands "{event.title}" to {listing(event.to)}: {event.text}'
    return f'{now.author} hands out "{event.title}": {event.text}'


@tells
def _written_up(event: notebook.CharacterWrittenUp, now: Now) -> str:
    return f"{now.author} writes {now.name(event.character)}'s {event.part}."


def _restated(secret: sharing.Secret, now: Now) -> str:
    match secret:
        case talk.NoteTaken() | talk.Whispered():
            return secret.text
        case notebook.PageWritten() | notebook.HandoutGiven():
            return f'"{secret.title}": {secret.text}'
        case notebook.CharacterWrittenUp():
            return f"{now.name(secret.character)}'s {secret.part}: {secret.text}"
    return working(secret, now)


@tells
def _shared(event: sharing.SecretShared, now: Now) -> str:
    return f"{now.author} reveals entry {event.entry}: {_restated(event.secret, now)}"


@tells
def _confided(event: sharing.SecretConfided, now: Now) -> str:
    return f"{now.author} reveals entry {event.entry} to {listing(event.to)}: {_restated(event.secret, now)}"


@tells
def _thing_confided(event: sharing.ThingConfided, now: Now) -> str:
    if event.owner:
        return f'{now.author} reveals to {listing(event.to)} that {now.name(event.owner)} has "{event.name}".'
    return f'{now.author} reveals "{event.name}" to {listing(event.to)}.'


@tells
def _retracted(event: retraction.EntryRetracted, now: Now) -> str:
    return f"{now.author} retracts entry {event.entry}."
