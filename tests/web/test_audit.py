"""The audit page, the page as a witness, and the checker that needs no fatelog."""

from playwright.sync_api import expect
from web.conftest import GATE

from fatelog.adapters.http.links import invited
from support.forging import entries_of, event_in, rehashed
from support.table import Table

GIFT = f"{GATE}\ngive Mira 1\nsay hello"


def replace_campaign(room, entries, tmp_path):
    """What a host can do with no change to the program: delete the campaign, and import another in its place."""
    room.store.delete("test", tmp_path / f"{len(list(tmp_path.iterdir()))}.jsonl")
    room.table.campaign = room.store.restore(rehashed(entries), "test")


def test_the_page_sums_up_discretion_and_each_item_leads_to_its_entry(room):
    room.game(
        given=f'{GATE}\nadjust Mira fate_points +2 because "<b>late</b>"\n/r 4dF dice ++++\nnote psst hidden'
    )
    ana = room.sit("Ana")
    ana.click("Audit")
    ana.click("Check every entry against the rules")
    expect(ana.dialog).to_contain_text("could be checked only in part or not at all: 1.")
    expect(ana.dialog).to_contain_text("A public entry can be blanked")
    expect(ana.dialog.get_by_role("img", name="+4: 1, against 0.01 expected")).to_be_visible()
    ana.dialog.get_by_text("Sheets adjusted").click()
    expect(ana.dialog).to_contain_text("<b>late</b>")
    ana.assert_accessible()
    ana.click("Entry 10", ana.dialog)
    expect(ana.dialog.get_by_role("heading", name="Entry 10")).to_be_visible()


def test_a_player_on_plain_http_is_told_when_history_is_rewritten_or_cut_short(room, tmp_path):
    table, ana, chain = room.game(given=GIFT), room.person(), []
    ana.failing_requests = True
    ana.page.on("request", lambda request: "/chain?" in request.url and chain.append(request.url))
    banner = ana.page.locator("#banners")

    def come_back():
        ana.page.goto("about:blank")
        ana.visit(invited(f"http://table.test:{room.server.port}", table.campaign, "Ana").url)

    come_back()
    assert ana.page.evaluate("crypto.subtle") is None
    table.play("say one\nsay two\nundo")
    ana.entry(14).wait_for()
    assert len(chain) <= 1, "it checks on arriving, and not for each entry"
    honest = entries_of(table.campaign.export())

    forged = entries_of(table.campaign.export())
    event_in(forged[9], "FatePointGained")["amount"] = 9
    replace_campaign(room, forged, tmp_path)
    come_back()
    expect(banner).to_contain_text("History was rewritten. Entry 10")

    replace_campaign(room, honest[:12], tmp_path)
    come_back()
    expect(banner).to_contain_text("It ends at entry 12, but this browser saw it reach entry 14.")
    ana.click("Details", banner)
    expect(ana.dialog).to_contain_text("Up to entry 12, nothing has changed. Restoring a backup does this")
    ana.assert_accessible()
    with ana.page.expect_navigation():
        ana.click("Go on from the log as it is now")
    ana.connected().click("Audit")
    expect(ana.dialog).to_contain_text("up to entry 12, has been changed since")
    expect(ana.dialog).to_contain_text(honest[-1]["hash"])
    expect(banner).to_be_empty()


def test_the_checker_that_a_player_saves_works_from_a_file_with_no_network(room, tmp_path):
    table = room.game(given=f'{GIFT}\nnote psst hidden\nsay "Åsa 李雷 🎲 \\"}}],\\\\"')
    ana = room.sit("Ana")
    ana.click("Audit")
    for label, name in (("Save your archive", "ana.jsonl"), ("Save a checker for it", "checker.html")):
        with ana.page.expect_download() as saved:
            ana.click(label)
        saved.value.save_as(tmp_path / name)
    alone = room.person(offline=True)
    alone.page.goto((tmp_path / "checker.html").as_uri())
    result, copy = alone.page.get_by_role("status"), (tmp_path / "ana.jsonl").read_bytes()

    def check(content, told):
        alone.page.get_by_label("Drop your archive").set_input_files(
            {"name": "a.jsonl", "mimeType": "text/plain", "buffer": content}
        )
        expect(result).to_contain_text(told)

    head = table.campaign.verify().head
    check(copy, f"runs to entry 13, whose hash is {head}")
    expect(result).to_contain_text("given by digest alone: 2.")
    alone.assert_accessible()
    check(copy.replace(b"hello", b"jello"), "Entry 11 was altered")
    check(copy.decode().replace("\n", "\r\n").encode("utf-16"), head)
    check(b"".join(copy.splitlines(True)[:-1]), "cut short after entry 13")
    check(b"name,kind", "not a fatelog archive")

    alone.page.get_by_label("A hash that you kept").fill(table.campaign.entry(11).hash[:16].upper())
    check(b"\xef\xbb\xbf" + copy, "Nothing up to entry 11 has changed")
    forged = entries_of(Table("accelerated", GIFT).campaign.export())
    check(b"".join(rehashed(forged)), "No entry has the hash that you kept")


def test_an_item_and_its_entry_both_tell_of_the_ruling_that_changed_it(room):
    roll = "Mira: overcome with quick dice ++++ vs"
    room.game(given=f"{GATE}\n{roll} 2\noverrule 10 because harder with {roll} 6")
    ana = room.sit("Ana")
    ana.click("Audit")
    ana.dialog.get_by_text("Dice typed in").click()
    expect(ana.dialog).to_contain_text("The ruling in entry 11 changed it. It now reads:")
    ana.click("Entry 10", ana.dialog)
    expect(ana.dialog).to_contain_text("changed it. It was: Mira tries to overcome against Fair (+2)")
