"""Faults that are found when a package is loaded, since in play each would spoil a campaign or a whole server."""

import re
from collections.abc import Iterator
from typing import Any, get_type_hints

import msgspec

from fatelog.domain.campaign.vocabulary import vocabulary
from fatelog.domain.core.game import Settings
from fatelog.domain.language.syntax import syntax_of, verb_of
from fatelog.domain.packaged.parts import Command, Event
from fatelog.domain.shared.house import checked
from fatelog.projections.core.plugin import RuleSetPlugin

from .declarations import Declaration, Extension, RuleSet

_WORD = re.compile(r"[a-z][a-z0-9_]*")


def faults_of(declared: Declaration) -> Iterator[str]:
    """Those that show before it is assembled."""
    for verb in declared.verbs:
        if not (isinstance(verb, type) and issubclass(verb, Command) and hasattr(verb, "syntax")):
            yield f"Among its verbs, {verb!r} is not a `Command` with a `syntax`."
        else:
            yield from _faults_of_verb(verb)
    for event in declared.events:
        if not (isinstance(event, type) and issubclass(event, Event)):
            yield f"Among its events, {event!r} is not an `Event`."
        elif event.sentence is Event.sentence:
            yield f"The event {event.__name__} has no `sentence`."
        elif {"step", "session", "scene"} & {*event.__struct_fields__}:
            yield f"The event {event.__name__} has a field called step, session or scene, which the engine adds."
    for name, view in declared.views.items():
        kind = get_type_hints(view).get("return")
        if not (isinstance(kind, type) and issubclass(kind, msgspec.Struct)):
            yield f"The view {name} must be annotated as returning a Struct, so write it with `def`."
    for name in declared.reveals.keys() - declared.things.keys():
        yield f'It reveals "{name}", which is not a kind among its things.'
    names = (*declared.views, *declared.things, *(declared.traits if isinstance(declared, RuleSet) else ()))
    yield from (f'"{name}" must be one word, in lower case.' for name in names if not _WORD.fullmatch(name))


def _faults_of_verb(verb: type[Command[Any]]) -> Iterator[str]:
    name, arguments = verb.__name__, set(verb.__struct_fields__)
    if verb.decide is Command.decide:
        yield f"The verb {name} has no `decide`."
    spelled = set(re.findall(r"[{\[](\w+)[]}]", verb.syntax))
    if odd := sorted(spelled ^ (arguments - {"actor"})):
        yield f"The syntax and the fields of {name} differ on `{odd[0]}`."
    elif not verb_of(verb) or verb.syntax != verb.syntax.lower():
        yield f"The syntax of {name} must begin with its verb, and be in lower case."
    else:
        try:
            syntax_of(verb)
        except (TypeError, StopIteration):
            yield f"Each field of {name} must be annotated with a kind of argument, such as `Who` or `Name`."


def clashes(
    declared: Declaration, plugin: RuleSetPlugin[Any], base: RuleSetPlugin[Any] | None
) -> Iterator[str]:
    """A verb that would change what a line already means."""
    others = [*vocabulary(plugin.rules).grammar.commands.values()]
    others += vocabulary(base.rules).grammar.commands.values() if base else ()
    for verb in declared.verbs:
        if any(other is not verb and verb_of(other) == verb_of(verb) for other in others):
            yield f"The game already has the verb `{' '.join(verb_of(verb))}`."


def require_storable(declared: RuleSet | Extension, plugin: RuleSetPlugin[Any]) -> None:
    """Raises unless a campaign can begin, and all that it would store has a form in JSON."""
    rules = plugin.rules
    checked({"title": declared.title}, Settings)
    if isinstance(declared, RuleSet):
        rules.state(settings=checked({"title": declared.title}, rules.settings))
        rules.state.sheet_type()(id="", name="", pc=True)
    views = [get_type_hints(view)["return"] for view in declared.views.values()]
    msgspec.json.schema_components(
        [*declared.verbs, *declared.events, *views, *filter(None, [declared.state])]
    )
