"""Events store their outcomes, so that loading a campaign prices nothing."""

from msgspec.structs import replace

from fatelog.domain.rulesets.edge.characters.fields import SheetCorrected
from simulation.gambler import ROOT
from support.table import Table

CORRECTION = 'Bran: follower Pip cap 2\nadjust Bran holdings.Pip.cap 4 because "a slip"'


def test_no_event_of_a_whole_game_reads_the_settings_to_evolve():
    table = Table("edge", (ROOT / "tests/scenarios/edge-tour.fate").read_text("utf-8"))
    view = table.campaign._view()
    game = replace(view.opening, settings=None)
    for event, _ in (each for step in view.log.steps() for each in step.events):
        if type(event).__name__ != "HouseRuleMade":
            game = event.evolve(game)
    assert game.characters == view.game.characters


def test_a_corrected_cap_stores_its_price(creation):
    [event] = creation.play(CORRECTION)[-1].events
    assert event["price"] == creation.show("Bran", "holdings.Pip.price") == 16


def test_a_correction_that_was_stored_without_a_price_gives_the_same_sheet():
    old = {"character": "c", "field": "holdings.pip.cap", "was": 2, "now": 4, "reason": "a slip"}
    assert SheetCorrected(**SheetCorrected.upcast(1, old)).price == 16
    assert SheetCorrected(**SheetCorrected.upcast(1, old | {"field": "boons"})).price is None
