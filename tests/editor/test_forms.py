"""What holds for the forms of every game."""

import re
from pathlib import Path

import pytest

import fatelog
from fatelog.domain.core.fields import sheet_fields
from fatelog.projections.editor.controls import NumberBox
from support.editing import Editor
from support.table import Table

EXAMPLES = Path(__file__).parents[2] / "examples"
GAMES = ["accelerated", "condensed", "fatekit", "edge", "pool"]


@pytest.fixture(scope="module", params=GAMES)
def played(request):
    return Table(request.param, (EXAMPLES / f"{request.param}.fate").read_text("utf-8"))


def editors(table):
    yield from (Editor(table, character=name) for name in table.show("table", "characters"))
    yield from (Editor(table, kind=each.value) for each in Editor(table, kind="pc").form().kinds)


def controls(form):
    return [each for section in form.sections for each in section.controls]


def test_a_sheet_that_is_written_again_as_it_stands_changes_nothing(played):
    for name in played.show("table", "characters"):
        editor, draft = Editor(played, character=name), {}
        for each in controls(editor.form()):
            for row in getattr(each, "rows", ()):
                draft[f"{each.key}/{row.id}"] = {cell.key: cell.value for cell in row.cells}
            if hasattr(each, "value"):
                draft[each.key] = each.value
        assert editor.form(draft).verdicts == ()


def test_the_gm_has_a_control_for_every_declared_field(played):
    view = played.campaign._view()
    for sheet in view.game.characters.values():
        keys = {each.key for each in controls(Editor(played, character=sheet.id).form())}
        fields = sheet_fields(view.log.rules.fields, view.game, sheet)
        editable = (at for at in fields if at.field.key_kind != "trait" and getattr(at.type, "options", True))
        assert {at.path for at in editable if at.field.name != "trait_words"} <= keys


def test_no_form_shows_an_identifier_or_a_line(played):
    for editor in editors(played):
        form = editor.form()
        cells = [cell for each in controls(form) for cell in (each, *getattr(each, "blank", ()))]
        shown = [text for each in cells for text in (each.label, each.hint)]
        shown += [text for each in cells for o in getattr(each, "options", ()) for text in (o.label, o.note)]
        shown += [text for each in form.sections for text in (each.label, each.note)]
        draft = {each.key: each.most + 1 for each in controls(form) if isinstance(each, NumberBox)}
        shown += [note for each in editor.form(draft).verdicts for note in each.notes]
        assert [text for text in shown if re.search(r"[`_]|[a-z]\.[a-z]|:\d", text)] == []


@pytest.mark.parametrize("rules", GAMES)
def test_a_character_with_no_name_or_a_taken_one_is_refused_and_still_drawn(rules):
    editor = Editor(Table(rules, "pc Mira"), kind="pc")
    assert editor.refusal({}) == "A character needs a name."
    assert editor.refusal({"name": "mira"}) == "There is already a character called Mira."


@pytest.mark.parametrize("rules", GAMES)
def test_a_player_gets_only_their_own_sheets_and_kinds(rules):
    table = Table(rules, "pc Mira\npc Jun\nnpc Oni hidden\nseat Ana plays Mira")
    assert [each.value for each in Editor(table, "Ana", kind="npc").form().kinds] == ["pc"]
    for other in ("Jun", "Oni"):
        with pytest.raises(fatelog.NotAllowed):
            Editor(table, "Ana", character=other).form()


def test_a_players_form_knows_nothing_of_a_hidden_aspect():
    table = Table("condensed", 'pc Mira\nMira: aspect "Cursed" hidden\nseat Ana plays Mira')
    editor = Editor(table, "Ana", character="Mira")
    assert "Cursed" not in str(editor.form())
    assert editor.outcomes({"aspect.new.0": "Cursed"}) == ["done"]


def test_a_draft_of_the_wrong_shape_is_refused_clearly():
    with pytest.raises(fatelog.Malformed, match="draft cannot be read"):
        Editor(Table("condensed"), kind="pc").form({"traits": ["fight"]})


def test_a_pool_attack_is_picked_from_the_sheets_own_traits_and_can_be_rewritten():
    table = Table("pool", "seat Ana")
    attack = {"name": "Thrust", "traits": ["strength", "spears"], "damage": "2d6", "usual": True}
    draft = {"name": "Bran", "stats": {"strength": 25, "endurance": 10}, "skills": {"spears": 30}}
    new = Editor(table, "Ana", kind="pc")

    assert new.control("attacks", draft).blank[1].options[0].value == "spears"
    assert new.totals(draft)["Maximum HP"] == 60
    new.save(draft | {"attacks/+1": attack, "new.defence": ["agility", "spears"]})
    editor = Editor(table, "Ana", character="Bran")
    editor.save({editor.row("attacks", "Thrust"): {"name": "Lunge", "cost": 5, "resource": "sp"}})

    usual = table.show("Bran", "usual")
    assert (usual["name"], usual["attack"], usual["cost"]["amount"]) == ("Lunge", ["strength", "spears"], 5)
    assert usual["defence"] == ["agility", "spears"]
