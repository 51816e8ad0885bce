"""Sentences for the four actions, stress, recovery, contests and challenges."""

from ...domain.errors import listing
from ...domain.fate import challenges, contests, outcomes, recovery, stress
from ...domain.fate.common.roll import Roll
from ...domain.fate.common.rolls import RollMade
from ...domain.fate.state import StandardGame
from ...domain.text import plural
from ..narrator import Moment, Narrator
from .common import scene_log, sheet_log
from .common.wording import OUTCOMES, against, aimed, aspect_name, deadline, targets, titled, versus, working

Now = Moment[StandardGame]
tells = Narrator(sheet_log.tells, scene_log.tells)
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
            goals = [f"remove {aimed(state, roll)}"] * bool(aim.aspect)
            goals += [f"reach {state.zones[aim.zone]}"] if aim.zone else []
            opponent = f" against {targets(state, roll)}" if roll.against[0].target else ""
            attempt = f"tries to {listing(goals or ['overcome'])}{opponent}"
    helpers = f", helped by {listing(map(state.name, roll.effort.helpers))}" if roll.effort.helpers else ""
    return f"{state.name(roll.actor)} {attempt}{against(state, roll)}{helpers}"


@tells
def _rolled(event: RollMade, now: Now) -> str:
    return f"{describe(now.after, event.roll)}: {working(now.after, event.roll.effort)}."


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


@tells
def _contest_started(event: contests.ContestStarted, now: Now) -> str:
    goal = plural(event.goal, "victory", "victories")
    return f'The contest "{event.title}" begins, to {goal}: {versus(now.after, event.sides)}.'


@tells
def _forfeited(event: contests.ExchangeForfeited, now: Now) -> str:
    return f"That forfeits the exchange for {listing(map(now.name, now.after.sides()[event.side]))}."


@tells
def _exchanged(event: contests.ExchangeSettled, now: Now) -> str:
    contest = now.after.race
    if event.side is None or contest is None:
        return "Nobody marks a victory, and there is a twist."
    names, score = listing(map(now.name, contest.sides[event.side])), " to ".join(map(str, contest.victories))
    return f"That is {plural(event.victories, 'victory', 'victories')} for {names}, which makes it {score}."


@tells
def _contest_ended(event: contests.ContestEnded, now: Now) -> str:
    return (
        f"The contest is won by {listing(map(now.name, event.winners))}."
        if event.winners
        else "The contest ends."
    )


@tells
def _challenge_started(event: challenges.ChallengeStarted, now: Now) -> str:
    return f'The challenge "{event.title}" begins, and calls for {listing(map(titled, event.traits))}.'


@tells
def _challenge_advanced(event: challenges.ChallengeAdvanced, now: Now) -> str:
    return f"The challenge's {titled(event.trait)} task is {OUTCOMES[event.outcome]}."


@tells
def _challenge_ended(event: challenges.ChallengeEnded, now: Now) -> str:
    return "The challenge ends."
