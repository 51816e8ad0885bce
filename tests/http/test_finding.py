import msgspec
import pytest

PLAYED = """
scene Docks
page Zoë "The innkeeper." under People
page Zoë "A spy." hidden
/w Bo Zoë lies
Mira: say "Zoë?"
Mira: say "Anybody?"
scene Tower
Mira: say "Not here."
"""


def test_each_route_gives_what_the_python_api_gives_that_seat(ana, campaign):
    campaign.run(PLAYED)
    hers = campaign.as_player("Ana")
    for path, value in {
        "/search?words=zoe": hers.search("zoe"),
        "/search?words=zoe&limit=1&before=999": hers.search("zoe", limit=1, before=999),
        "/notebook": hers.notebook(),
        "/notebook?title=people&revisions=true": hers.notebook("Zoë"),
        "/recap?session=1": hers.recap(1),
    }.items():
        reply = ana.get(path)
        assert reply.json() == msgspec.json.decode(msgspec.json.encode(value))
        assert "Zoë" in reply.text and "spy" not in reply.text and "lies" not in reply.text
    assert "innkeeper" in ana.post("/commands", json={"line": "search ZOE"}).json()["text"]


def test_a_filtered_log_is_paged_by_the_entries_that_match(ana, campaign):
    first, second, third = (each.number for each in campaign.run(PLAYED).entries if "say" in each.line)

    def numbers(query):
        return [entry["number"] for entry in ana.get(f"/log?character=mira&{query}").json()["entries"]]

    assert numbers("limit=2") == [second, third]
    assert numbers(f"limit=1&before={second}") == [first]
    assert numbers(f"session=1&scene=docks&after={first}") == [second]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("/search?words=%3F", "empty"),
        ("/notebook?title=Zed", "unknown_page"),
        ("/recap?session=9", "unknown_session"),
        ("/log?scene=Moon", "unknown_scene"),
    ],
)
def test_a_lookup_that_cannot_be_made_says_why(ana, path, code):
    assert ana.get(path).json()["code"] == code
