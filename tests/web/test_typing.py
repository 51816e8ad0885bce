"""The command box, and the keyboard."""

from playwright.sync_api import expect


def test_tab_completes_a_word_and_the_up_arrow_recalls_a_line(room):
    table = room.game()
    ana = room.sit("Ana")
    keyboard, options = ana.page.keyboard, ana.page.get_by_role("option")
    keyboard.press("/")
    keyboard.type("overcome with fo")
    expect(options).to_have_text(["forceful"])
    keyboard.press("Tab")
    keyboard.type("vs 1\n")
    expect(ana.box).to_have_value("")
    assert table.show("roll", "total") == 3
    keyboard.press("ArrowUp")
    expect(ana.box).to_have_value("overcome with forceful vs 1")


def test_a_refused_line_stays_in_the_box_beside_its_hint(room):
    room.game()
    ana = room.sit("Ana")
    ana.failing_requests = True
    ana.type("attack Onni with quick")
    expect(ana.page.locator("#command").get_by_role("alert")).to_contain_text("attack Oni with quick")
    expect(ana.box).to_have_value("attack Onni with quick")


def test_a_question_is_answered_and_stores_nothing(room):
    table = room.game()
    ana = room.sit("Ana")
    head = table.campaign.head
    ana.type("odds overcome with quick vs 2")
    expect(ana.page.get_by_role("region", name="Odds")).to_contain_text("Tie 23%")
    assert table.campaign.head == head


def test_a_roll_is_made_and_settled_by_keyboard_alone_and_announced(room):
    table = room.game()
    ana = room.sit("Ana")
    keyboard = ana.page.keyboard

    def tab_to(target):
        target.wait_for()
        for _ in range(120):
            if target.evaluate("(element) => element === document.activeElement"):
                return
            keyboard.press("Tab")
        raise AssertionError("Tab never reaches it.")

    quick = ana.panel("Mira").get_by_role("button", name="Quick", exact=True)
    tab_to(quick)
    keyboard.press("Enter")
    expect(ana.dialog.get_by_role("button", name="Overcome with Quick")).to_be_focused()
    keyboard.press("Enter")
    expect(quick).to_be_focused()
    table.play("difficulty 1")
    expect(ana.page.get_by_role("log")).to_contain_text("Your move. Mira is ahead by 1. Mira must")
    tab_to(ana.way("Mira must", "Resolve"))
    keyboard.press("Enter")
    expect(ana.prompt).to_be_focused()
    assert table.show("roll", "outcome") == "success"


def test_what_people_type_stays_text(room):
    table = room.game()
    markup = "<img src=x onerror=alert(1)> [+][+][+][+]"
    table.play(f'Mira: aspect "{markup}"\nsay "{markup}"\nrename Jun "<b>Jun</b>"')
    gm = room.sit()
    expect(gm.page.get_by_text(markup)).to_have_count(3)
    expect(gm.panel("<b>Jun</b>").get_by_role("heading", level=2)).to_have_text("<b>Jun</b>")
    expect(gm.page.locator("main :is(img, b, .dice)")).to_have_count(0)
