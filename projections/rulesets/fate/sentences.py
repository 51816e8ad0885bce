"""Sentences for the four actions, stress and recovery."""

from fatelog.domain.core import listing, plural
from fatelog.domain.rulesets.fate.harm import recovery, stress
from fatelog.domain.rulesets.fate.rolling import difficulty, outcomes
from fatelog.domain.rulesets.fate.state import StandardGame
from fatelog.domain.rulesets.fate_common.rolling.roll import Roll
from fatelog.domain.rulesets.fate_common.rolling.rolls import RollMade
from fatelog.projections.core.narrator import Moment, Narrator

from ..fate_common.sentences import contest, scene, sheet
from ..fate_common.wording import against, aimed, aspect_name, deadline, helped_by, rung, targets, working

Now = Moment[StandardGame]
tells = Narrator(sheet.tells, scene.tells, contest.tells)
tells.silent(stress.HitCancelled)


def describe(state: StandardGame, roll: Roll) -> str:
    aim = roll.aim
    match roll.action:
        case "attack":
            attempt = f"attacks {targets(state, roll)}"
        case "advantage":
            attempt = f"tries {'to use' if aim.aspect else 'for'} {aimed(state, roll)}"
        case "treat":
            attempt = f"treats {aimed(state, roll)}"
        case "contest":
            attempt = "rolls for the exchange"
        case _:
            goals = [f"remove {aimed(state, roll)}"] if aim.aspect else []
            goals += [f"reach {state.zones[aim.zone]}"] if aim.zone else []
            opponent = f" against {targets(state, roll)}" if roll.against[0].target else ""
            attempt = f"tries to {listing(goals or ['overcome'])}{opponent}"
    return f"{state.name(roll.actor)} {attempt}{against(state, roll)}{helped_by(state, roll.effort)}"


@tells
def _rolled(event: RollMade, now: Now) -> str:
    return f"{describe(now.after, event.roll)}: {working(now.after, event.roll.effort)}."


@tells
def _opposed(event: difficulty.OppositionSet, now: Now) -> str:
    state, opposition = now.after, event.opposition
    roller = state.name(state.rolls[event.roll].actor)
    if opposition.target:
        return f"{state.name(opposition.target)} opposes {roller}'s roll."
    lead = scene.standing(state, event.roll, 0)
    return f"{roller}'s roll is against {rung(state, opposition.total)}.{lead}"


@tells
def _free_invokes(event: outcomes.FreeInvokesGained, now: Now) -> str:
    invokes = f"{plural(event.count, 'free invoke')} on {aspect_name(now.after, event.aspect)}"
    return f"That is {invokes} for {now.after.name(event.holder)}."


@tells
def _hit(event: stress.HitDealt, now: Now) -> str:
    hit = event.hit
    harm = f" ({hit.harm})" if len(now.after.settings.tracks) > 1 else ""
    return f"{now.name(hit.character)} is hit for {plural(hit.shifts, 'shift')}{harm}."


@tells
def _absorbed(event: stress.HitAbsorbed, now: Now) -> str | None:
    sheet, hit = now.after.characters[event.hit.character], event.hit
    return None if sheet.size is not None else f"That covers the hit of {hit.shifts}."


@tells
def _marked(event: stress.StressBoxMarked, now: Now) -> str:
    boxes = f"{'box' if len(event.boxes) == 1 else 'boxes'} {listing(map(str, event.boxes))}"
    return f"{now.name(event.character)} marks {event.track} {boxes}."


@tells
def _recovering(event: recovery.RecoveryBegun, now: Now) -> str:
    when = f", and clears at {deadline(event.due)}" if event.due else ""
    return f"{aspect_name(now.after, event.aspect)} begins to recover{when}."
