"""Uploads and downloads."""

from playwright.sync_api import expect


def upload(gm, name, text):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    gm.dialog.get_by_label("A spreadsheet").set_input_files(file)


def test_an_upload_shows_its_sheets_and_notices_before_anything_is_stored(room):
    table = room.game()
    gm = room.sit()
    head = table.campaign.head
    gm.click("Files")
    upload(gm, "party.csv", "name,forceful,quick,sly,hat\nKai,3,2,1,tall\nLio,0,3,2,\n")
    expect(gm.dialog.get_by_role("article")).to_have_count(2)
    expect(gm.dialog.locator(".notices")).to_contain_text("hat")
    gm.fill("Headings to read as others", "sly=clever")
    gm.click("Try it")
    expect(gm.dialog.get_by_role("button", name="Import 2")).to_be_enabled()
    assert table.campaign.head == head
    gm.submit()
    expect(gm.panel("Lio")).to_be_visible()
    assert (table.campaign.head, table.show("Lio", "traits.clever")) == (head + 1, 2)


def test_a_file_that_cannot_be_imported_says_why_and_can_be_chosen_again_once_corrected(room, tmp_path):
    room.game()
    gm = room.sit()
    gm.failing_requests = True
    gm.click("Files")
    file = tmp_path / "party.csv"
    file.write_text("name,forceful,quick\nMira,3,2\n")
    gm.dialog.get_by_label("A spreadsheet").set_input_files(file)
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Mira")
    file.write_text("name,forceful,quick\nMiranda,3,2\n")
    with gm.page.expect_response("**/imports?*"):
        gm.click("Try it")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Mira")
    gm.dialog.get_by_label("A spreadsheet").set_input_files(file)
    expect(gm.dialog.get_by_role("article")).to_contain_text("Miranda")


def test_a_player_downloads_the_report_the_sheets_and_the_archive_without_secrets(room):
    room.game().play('note "the abbot lied" hidden')
    ana = room.sit("Ana")
    ana.click("Files")
    files = []
    for link in ana.dialog.locator(".downloads button").all():
        with ana.page.expect_download() as download:
            link.click()
        assert download.value.suggested_filename.startswith(room.table.campaign.name)
        files.append(
            (download.value.suggested_filename.rpartition(".")[2], download.value.path().read_bytes())
        )
    assert {extension for extension, _ in files} == {"html", "md", "csv", "xlsx", "jsonl"}
    for extension, content in files:
        assert content.startswith(b"PK") if extension == "xlsx" else b"Mira" in content
        assert b"abbot" not in content


def test_the_preview_is_corrected_before_anything_is_imported(room):
    table = room.game()
    gm = room.sit()
    gm.click("Files")
    content = "name,forceful,Spryt\nPèter,3,2\n".encode("cp1252")
    gm.dialog.get_by_label("A spreadsheet").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": content}
    )
    expect(gm.dialog.locator(".notices")).to_contain_text("does not say its encoding")
    gm.dialog.get_by_label("Encoding").select_option("cp1250")
    expect(gm.dialog.get_by_role("article")).to_contain_text("Pčter")
    gm.dialog.get_by_text("What each heading means").click()
    gm.dialog.get_by_label("Spryt").select_option("clever")
    gm.dialog.get_by_label("Pčter is").select_option("npc")
    expect(gm.dialog.get_by_role("button", name="Import 1")).to_be_enabled()
    gm.submit()
    expect(gm.dialog).to_be_hidden()
    assert (table.show("Pčter", "kind"), table.show("Pčter", "traits.clever")) == ("npc", 2)


def test_a_pasted_stat_block_goes_on_the_shelf(room):
    table = room.game()
    gm = room.sit()
    gm.click("Files")
    gm.dialog.get_by_label("Or paste").fill("Eel\nAspects: All Teeth\nSkilled (+2) at: Biting")
    expect(gm.dialog.get_by_role("article")).to_contain_text("All Teeth")
    gm.dialog.get_by_label("Keep them on my shelf").check()
    gm.click("Put 1 on the shelf")
    expect(gm.dialog).to_be_hidden()
    assert "All Teeth" in str(table.campaign.prep("Eel"))
