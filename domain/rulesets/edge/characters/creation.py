"""Making a player character."""

from typing import Annotated

from fatelog.domain.core import Command, Event, Play, Refused, Suggestion, listing
from fatelog.domain.core.event import RuleWaived
from fatelog.domain.core.trust import Ruled
from fatelog.domain.language.arguments import Count, Name, Positive, Ratings, Text, Who
from fatelog.domain.language.kinds import Ref
from fatelog.domain.shared.cast import new_names

from .. import trust
from ..advancement.gains import TalentLearned
from ..advancement.xp import XPAwarded, pay, shortfall
from ..checks import pc_or_none
from ..settings import MOST_RATING, EdgeSettings, Template
from ..state import Edge
from .budget import Budget, check_ratings
from .gear import GearTaken, armour_piece
from .readiness import TOPIC, permit_refund, points_left
from .sheet import PRODIGY, Gear, Sheet, Talent, rated


class PcCreated(Event[Edge], frozen=True):
    """A player character's creation began, from the start of this tier."""

    character: str
    name: str
    start: int
    concept: str = ""
    culture: str = ""

    def evolve(self, state: Edge) -> Edge:
        sheet = Sheet(id=self.character, name=self.name, pc=True, creating=True, start=self.start)
        return state.introduce(sheet).change(self.character, concept=self.concept, culture=self.culture)


class RatingsChosen(Event[Edge], frozen=True):
    """Starting ratings were written on a sheet. `price` is what all of its starting ratings now cost."""

    character: str
    ratings: dict[str, int]
    price: int = 0

    def evolve(self, state: Edge) -> Edge:
        sheet = state.characters[self.character]
        build = sheet.build | self.ratings if sheet.pc else {}
        return state.change(
            self.character, ratings=sheet.ratings | self.ratings, build=build, build_xp=self.price
        )


class CharacterDescribed(Event[Edge], frozen=True):
    """A character's concept or culture was written down."""

    character: str
    concept: str
    culture: str

    def evolve(self, state: Edge) -> Edge:
        return state.change(self.character, concept=self.concept, culture=self.culture)


class CreatePc(Command[Edge], frozen=True):
    """Begin a player character, from ratings, a template or both. XP pays for whatever exceeds the free
    attributes and skill points. An attribute left out is 1. Creation lasts until `ready` or the next
    `session start`."""

    syntax = (
        "pc {name} {ratings} [template {template}] [prodigy] [tier {tier}] "
        "[concept {concept}] [culture {culture}]"
    )
    topic = TOPIC
    players = True
    name: Name
    ratings: Ruled[Ratings] = {}
    template: Annotated[str, Ref("template")] | None = None
    prodigy: bool = False
    tier: Annotated[Positive, trust.TIER] = 1
    concept: Text | None = None
    culture: Name | None = None

    def decide(self, play: Play[Edge]) -> None:
        settings = play.state.settings
        new_names(play.state, self.name)
        if str(self.tier) not in settings.starts:
            raise Refused("no_start", f"A character starts at tier {listing(settings.starts, 'or')}.")
        template = _template(settings, self.template)
        talents = self._talents(play, template)
        budget = self._budget(play, template, sum(each.paid for each in talents))

        id = play.new_id("character")
        play.emit(PcCreated(id, self.name, self.tier, self.concept or "", self.culture or ""))
        play.emit(XPAwarded(id, budget.start.xp, "creation", "a new character"))
        set_ratings(play, id, dict(budget.ratings), budget.price)
        for talent in talents:
            pay(play, id, talent.paid, "talent", talent.name)
            play.emit(TalentLearned(id, talent))
        for name in dict.fromkeys(template.gear):
            play.emit(GearTaken(id, Gear(play.new_id("gear"), name)))
        if template.armour:
            play.emit(GearTaken(id, armour_piece(play, template.armour)))

    def _talents(self, play: Play[Edge], template: Template) -> list[Talent]:
        settings = play.state.settings
        listed = [settings.talents[key] for key in dict.fromkeys(template.talents)]
        talents = [Talent(play.new_id("talent"), each.name, each.xp, each.fatigue) for each in listed]
        if self.prodigy:
            talents.append(Talent(play.new_id("talent"), PRODIGY, settings.prodigy.xp))
        return talents

    def _budget(self, play: Play[Edge], template: Template, talents: int) -> Budget:
        settings = play.state.settings
        valid = {t: n for t, n in self.ratings.items() if t in settings.traits and 0 <= n <= MOST_RATING}
        ratings = template.ratings | valid
        if least := settings.least_attribute:
            ratings |= {each: least for each in settings.attributes if each not in ratings}
        budget = Budget(settings, self.tier, ratings, self.prodigy)
        faults = list(budget.past_caps(valid))
        if (price := budget.price + talents) > budget.start.xp:
            sums = f" ({budget.price} for ratings and {talents} for talents)" if talents else ""
            faults.append(f"The build costs {price} XP{sums}; {self.name} has {budget.start.xp}.")
        check_ratings(self.ratings, settings.traits, faults)
        if faults:
            play.waivable(
                "creation", " ".join(faults), "Begin within the limits: `trait` changes a rating later."
            )
        for fault in budget.past_caps(trait for trait in template.ratings if trait not in valid):
            play.emit(RuleWaived("creation", fault, f"the {self.template} template is printed so"))
        return budget


def _template(settings: EdgeSettings, key: str | None) -> Template:
    if key is None:
        return Template({})
    template = settings.templates[key]
    gone = [each for each in template.ratings if each not in settings.traits]
    gone += [each for each in template.talents if each not in settings.talents]
    if template.armour and template.armour not in settings.armour:
        gone.append(f"{template.armour} armour")
    if gone:
        message = f"The {key} template needs {listing(gone)}, which these house rules lack."
        raise Refused("broken_template", message, "Give the ratings yourself.")
    return template


class SetTrait(Command[Edge], frozen=True):
    """Write a starting rating. In creation XP pays the difference, or comes back; afterwards it only places
    free points that were left over. An NPC takes any trait."""

    syntax = "trait {trait} {rating}"
    topic = TOPIC
    on_stage = False
    actor: Who
    trait: Annotated[str, Ref("trait", of="actor", open=True)]
    rating: Ruled[Count]

    def decide(self, play: Play[Edge]) -> None:
        settings, sheet = play.state.settings, play.state.characters[self.actor]
        chosen = {self.trait: self.rating}
        check_ratings(chosen, settings.traits if sheet.pc else None)
        if not sheet.pc:
            play.permit(False, "An NPC's ratings are the GM's to set.")
            play.emit_on(sheet, RatingsChosen(sheet.id, chosen))
            return
        budget = Budget(settings, sheet.start, sheet.build | chosen, sheet.prodigy)
        more, what = budget.price - sheet.build_xp, rated(self.trait, self.rating)
        faults = [*budget.past_caps(chosen), *shortfall(sheet, more, what)]
        if not sheet.creating and (more > 0 or not self._keeps_or_raises_untrained(sheet)):
            faults.append(f"{sheet.name}'s creation is over, and no free points are left for {what}.")
        if faults and sheet.creating:
            play.waivable("creation", " ".join(faults))
        elif faults:
            train = Suggestion("Train", actor=sheet.id)
            way = train if play.state.downtime.running else Suggestion("StartDowntime")
            play.waivable("creation", " ".join(faults), "Use `train` in downtime.", way)
        if self.rating < sheet.rating(self.trait):
            permit_refund(play, sheet)
        set_ratings(play, sheet.id, chosen, budget.price)

    def _keeps_or_raises_untrained(self, sheet: Sheet) -> bool:
        trained = any(getattr(each, "trait", None) == self.trait for each in sheet.pending)
        return not trained and self.rating >= sheet.rating(self.trait) == sheet.build.get(self.trait, 0)

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        sheet = pc_or_none(state, actor)
        return sheet is None or sheet.creating or bool(points_left(state, sheet))


def set_ratings(play: Play[Edge], character: str, ratings: dict[str, int], price: int) -> None:
    more = price - play.state.characters[character].build_xp
    play.emit(RatingsChosen(character, ratings, price))
    pay(play, character, more, "ratings", "ratings beyond the free ones")


def reprice(play: Play[Edge], character: str) -> None:
    """Charge or refund XP for the starting ratings, whose price changes with Prodigy."""
    sheet = play.state.characters[character]
    if (price := Budget.of(play.state.settings, sheet).price) != sheet.build_xp:
        set_ratings(play, character, {}, price)


class Describe(Command[Edge], frozen=True):
    """Write down a character's concept, culture or both."""

    syntax = "describe [concept {concept}] [culture {culture}]"
    topic = TOPIC
    on_stage = False
    actor: Who
    concept: Text | None = None
    culture: Name | None = None

    def decide(self, play: Play[Edge]) -> None:
        if not (self.concept or self.culture):
            raise Refused("nothing", "There is nothing to write down.", "Give a `concept` or a `culture`.")
        sheet = play.state.characters[self.actor]
        concept, culture = self.concept or sheet.concept, self.culture or sheet.culture
        play.emit_on(sheet, CharacterDescribed(sheet.id, concept, culture))
