"""Many tabs and servers in one browser, over plain HTTP."""

from playwright.sync_api import expect
from web.browsing import LAPTOP
from web.conftest import GATE

import fatelog
from fatelog.adapters.http.links import invited
from support.server import Threaded, eventually
from support.table import Table

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def streams(room):
    return {each for own in list(room.server.server.state.streams._open.values()) for each in own.copy()}


def test_eight_tabs_all_follow_the_table_and_play(room):
    table = room.game()
    context = room._cleanup.enter_context(room.browser.new_context(viewport=LAPTOP))
    # A name that is not `localhost`, so that the page is no secure context, as on a home network.
    first = room.person(context).visit(room.link("Ana").replace("127.0.0.1", "table.test"))
    assert first.page.evaluate("isSecureContext") is False
    tabs = [first, *(room.person(context).visit(first.page.url) for _ in range(7))]
    for number, sender in enumerate((tabs[-1], tabs[0]), table.campaign.head + 1):
        sender.type(f'say "Line {number}"')
        for tab in tabs:
            expect(tab.entry(number)).to_have_count(1)
            expect(tab.page.get_by_text("Reconnecting")).to_be_hidden()


def test_a_hidden_tab_lets_go_of_its_stream_and_misses_nothing(room):
    table, ana = room.game(), room.sit("Ana")
    (stream,) = streams(room)
    ana.page.evaluate(HIDE, True)
    eventually(lambda: stream.closed)
    expect(ana.entry(table.send('say "Meanwhile"').number)).to_have_count(1)
    ana.page.evaluate(HIDE, False)
    expect(ana.entry(table.send('say "Again"').number)).to_have_count(1)


def test_two_servers_on_one_host_keep_their_own_seats_for_campaigns_of_one_name(room):
    room.game()
    here = room.sit("Ana")
    with fatelog.open(":memory:") as store, Threaded(store) as other:
        campaign = Table("accelerated", GATE, store=store).campaign
        there = room.person(here.page.context).visit(invited(other.address, campaign, "Ben").url)
        for person, played, player in ((here, room.table.campaign, "Ana"), (there, campaign, "Ben")):
            person.page.reload()
            person.connected().type("say hello")
            expect(person.box).to_have_value("")
            assert list(played.log())[-1].author == player
        there.page.close()


def test_a_log_that_was_paged_back_is_trimmed_again_as_play_goes_on(room):
    table = room.game(given=GATE + "say earlier\n" * 340)
    ana = room.sit("Ana")
    length = """async (pages) => {
      const page = document.querySelector("script[type=module]").src;
      const { state, loadEarlier } = await import(new URL("../server/state.js", page));
      for (let count = 0; count < pages; count += 1) await loadEarlier();
      return state.entries.length;
    }"""
    assert ana.page.evaluate(length, 6) > 300
    ana.entry(table.send("say now").number).wait_for(state="attached")
    assert ana.page.evaluate(length, 0) <= 300
