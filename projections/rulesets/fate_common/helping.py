"""Who could lend a skill to another's roll."""

from fatelog.domain.rulesets.fate_common.state import FateGame


def possible_helpers(state: FateGame, roller: str) -> list[str]:
    """The roller's allies who are in the scene and able, if these rules have teamwork."""
    if state.settings.teamwork == "none" or roller not in state.characters:
        return []
    able = (each.id for each in state.cast() if each.takes_turns and state.is_active(each.id))
    return [each for each in able if each != roller and state.allied(roller, each)]


def helper_label(state: FateGame, roller: str, helper: str, trait: str) -> str:
    """Their name, with whatever would keep them from helping with this trait."""
    name, rating = state.name(helper), state.characters[helper].rating(trait)
    if state.settings.teamwork == "anyone" or trait not in state.settings.trait_names():
        return name
    if rating < 1:
        return f"{name} (lacks the skill)"
    better = rating > state.characters[roller].rating(trait)
    return f"{name} (is better, so should roll with {state.name(roller)}'s help)" if better else name
