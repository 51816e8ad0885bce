import pytest

import fatelog


@pytest.mark.parametrize("wrong", [{"extends": "fae"}, 7, b"fae"], ids=lambda value: type(value).__name__)
@pytest.mark.parametrize(
    "call",
    [
        lambda store, wrong: store.start("x", wrong),
        lambda store, wrong: store.start(wrong, "fae"),
        lambda store, wrong: store.load(wrong),
        lambda store, wrong: store.run("gate", script=wrong),
        lambda store, wrong: store.fork("gate", 1, wrong),
        lambda store, wrong: store.load("gate").as_player(wrong),
        lambda store, wrong: store.load("gate").show(wrong),
        lambda store, wrong: store.load("gate").send([wrong]),
        lambda store, wrong: fatelog.open([wrong]),
    ],
)
def test_an_argument_of_the_wrong_type_is_a_fatelog_error_and_stores_nothing(call, wrong):
    (store := fatelog.open(":memory:")).start("gate", "fae")
    with pytest.raises(fatelog.Malformed):
        call(store, wrong)
    assert [each.entries for each in store.campaigns()] == [1]


def test_the_error_names_the_argument_and_what_it_takes():
    with pytest.raises(fatelog.Malformed, match="`start` takes str or Path for `rules`, not dict"):
        fatelog.open(":memory:").start("x", {})


def test_a_fault_in_the_callers_own_function_is_left_as_it_is():
    with pytest.raises(TypeError, match="unsupported operand"):
        fatelog.open(":memory:").start("x", "fae").project(0, lambda total, event: total + event)
