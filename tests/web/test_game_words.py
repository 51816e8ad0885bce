"""No form, refusal or screen shows an identifier, a path or the table language, in any rule set."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import expect

import fatelog
from fatelog.domain.campaign.vocabulary import vocabulary
from fatelog.domain.core.fields import sheet_fields
from fatelog.domain.language.syntax import syntax_of
from fatelog.domain.table.questions import Question
from fatelog.engine.registry import registry
from fatelog.engine.wording import catalogue, wording_of
from fatelog.projections.core.menu import Offer, fields_of
from support.table import Table

ROOT = Path(__file__).parents[2]
GAMES = ["accelerated", "condensed", "fatekit", "edge", "pool"]
NOT_THE_GAMES = re.compile(
    "|".join(
        [
            r"[`{}]",
            r"\b[a-z]+_[a-z]+",  # fate_points
            r"\b[a-z]{2,}\.[a-z]{2,}",  # tracks.physical
            r"\b[A-Z][a-z]+[A-Z][a-z]+\b",  # CreatePc
            r"\b(NAME|REF|LINE|TRAIT|SKILL|TEXT|KEY|FIELD|ALLY|PLAYER|ATTACKER)\b",
            r'anyway ["“]|\[(with|vs|on) |\b(undefined|null|NaN|object Object)\b',
        ]
    )
)

# `read` gives all that an element shows or says to a screen reader.
IN_THE_PAGE = """
const read = (root) => {
  const texts = [];
  for (const element of [root, ...root.querySelectorAll("*")]) {
    if (element.closest("noscript, .linebox")) continue;
    texts.push([...element.childNodes].flatMap((node) => (node instanceof Text ? node.data : [])).join(""));
    texts.push(...["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name)));
    if (element.matches("datalist option")) texts.push(element.value);
  }
  return texts.filter(Boolean);
};
const dialog = document.querySelector("dialog");
"""
FORMS = """async (offers) => {%s
  const { openForm } = await import("/static/commands/form.js");
  return offers.flatMap((offer) => {
    openForm(offer.label, [{ offer, values: {}, shown: offer.fields.map(({ keyword, name }) => keyword ?? name) }]);
    return read(dialog);
  });
}"""
REFUSALS = """async (problems) => {%s
  const { refusalView } = await import("/static/commands/refusal.js");
  return problems.flatMap((problem) => read(refusalView(problem)));
}"""
SCREEN = "(selector) => {%s return read(document.querySelector(selector)); }"


def leaks(texts):
    return sorted({text for text in texts if NOT_THE_GAMES.search(text)})


def verbs_of(rules):
    commands = vocabulary(rules).grammar.commands.values()
    return [each for each in commands if not issubclass(each, Question)]


def example(rules):
    return (ROOT / f"examples/{rules}.fate").read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    ["fate_points", "tracks.physical.marked", 'Add anyway "reason"', "`heal`", "NAME: pass", "CreatePc"],
)
def test_the_check_knows_a_leak(text):
    assert leaks([text, "Mira's fate points. FATEKit, XP and an NPC."]) == [text]


@pytest.mark.parametrize("mechanics", registry.mechanics)
def test_each_verb_and_each_of_its_fields_has_a_label_of_its_own(mechanics):
    wordings = {each: wording_of(each) for each in verbs_of(registry.plugin(mechanics).rules)}
    listed = [each.label for each in wordings.values() if each.listed]
    assert [label for label in listed if listed.count(label) > 1] == []
    for command, wording in wordings.items():
        labels = [
            wording.fields[slot.field] for clause in syntax_of(command).clauses for slot in clause.slots
        ]
        assert len(set(labels)) == len(labels), command
        assert not {"One", "Other", "Key", "Value"} & set(labels) or not wording.listed, command
        assert wording.summary or not wording.listed, command
        assert leaks([wording.label, *labels, wording.summary if wording.listed else ""]) == []


def test_no_wording_is_for_a_verb_or_a_field_that_is_gone():
    fields = {}
    grammars = (vocabulary(registry.plugin(each).rules).grammar for each in registry.mechanics)
    # Questions have no form, but a chat's help words them.
    for command in (each for grammar in grammars for each in grammar.commands.values()):
        fields.setdefault(command.__name__, set()).update(command.__struct_fields__)
    for file in (ROOT / "projections").rglob("wording.toml"):
        for name, wording in catalogue(
            file.parent.relative_to(ROOT / "projections").as_posix()
        ).verbs.items():
            assert set(wording.fields) <= fields[name], name


@pytest.mark.parametrize("rules", GAMES)
def test_the_log_tells_of_a_correction_in_the_sheets_words(rules):
    table, told = Table(rules, example(rules)), []
    view = table.campaign._view()
    sheet = next(each for each in view.game.characters.values() if each.pc)
    for field in sheet_fields(view.log.rules.fields, view.game, sheet):
        for value in ("+1", "true", "[]", '"Hoarse"'):
            with suppress(fatelog.FatelogError):
                command = {"character": sheet.id, "field": field.path, "value": value, "reason": "a slip"}
                told += table.send({"type": "Adjust", **command}).sentences
                break
    assert len(told) > 5
    assert leaks(told) == []


def every_offer(campaign):
    """Also those that the game does not offer just now."""
    view = campaign._view()
    for command in verbs_of(view.log.rules):
        words = wording_of(command)
        fields, actors = fields_of(command, view.game, words), tuple(view.game.characters)
        if words.listed:
            yield Offer(
                command.__name__, "", "", "", "", None, actors, True, fields, words.label, words.summary
            )


def refusals(rules):
    """What the example's own lines meet when they come at the wrong time, or from a player."""
    lines = [
        each.line for each in Table(rules, example(rules)).campaign.log() if each.changes_game and each.line
    ]
    table, found = Table(rules), {}
    for stretch in range(2):
        for line in lines[stretch * len(lines) // 2 : (stretch + 1) * len(lines) // 2]:
            with suppress(fatelog.FatelogError):
                table.send(line)
        table.send(f'seat Tester plays "{table.show("table", "characters")[0]}"')
        for line, player in ((line, player) for line in lines for player in (None, "Tester")):
            try:
                table.seen_by(player).preview(line)
            except fatelog.FatelogError as error:
                names = ("code", "message", "hint", "waivable", "remedies")
                found[error.message] = {name: getattr(error, name) for name in names}
    return msgspec.to_builtins(list(found.values()))


def dialog_texts(person):
    expect(person.dialog).not_to_contain_text("Loading…")
    return person.page.evaluate(SCREEN % IN_THE_PAGE, "dialog")


@pytest.mark.parametrize("rules", GAMES)
def test_every_form_refusal_and_screen_is_in_the_games_words(room, rules):
    table = room.game(rules, example(rules))
    gm = room.sit()
    gm.failing_requests = True
    page = gm.page
    texts = page.evaluate(FORMS % IN_THE_PAGE, msgspec.to_builtins(list(every_offer(table.campaign))))
    gm.click("Close")
    problems = refusals(rules)
    assert len(problems) > 15
    texts += page.evaluate(REFUSALS % IN_THE_PAGE, problems)
    for opener in (
        page.locator("#bar button:visible").filter(has_not_text=re.compile("Undo|Redo|theme")).all()
    ):
        opener.click()
        texts += dialog_texts(gm)
        for section in gm.dialog.get_by_role("navigation").get_by_role("button").all():
            section.click()
            texts += dialog_texts(gm)
        gm.click("Close", gm.dialog)
    for number in (table.campaign.head // 3, 2 * table.campaign.head // 3):
        page.get_by_role("slider", name="Timeline").fill(str(number))
        page.get_by_text(f"The table at entry {number}").wait_for()
        texts += page.evaluate(SCREEN % IN_THE_PAGE, "body")
    gm.click("Back to now")
    texts += page.evaluate(SCREEN % IN_THE_PAGE, "body")
    assert leaks(texts) == []
