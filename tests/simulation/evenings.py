"""Three game sessions of ordinary play, as a group would have them: fights, compels, rest and a recurring foe."""

import random
from contextlib import suppress

import fatelog
from fatelog.engine.registry import registry

PCS = ("Mira", "Jun", "Tam")
RIVAL = "Rival"


class Group:
    """It plays by what is owed. A line that the rules refuse is simply not played."""

    def __init__(self, rules, seed):
        self.random = random.Random(f"{rules} {seed}")
        self.store = fatelog.open(":memory:", seed=seed)
        self.campaign = self.store.start("game", rules)
        self.settings = self.campaign._view().game.settings
        self.make_characters()
        self.campaign.send("seat Ana plays Mira")
        for session in (1, 2, 3):
            self.campaign.send("session start")
            for scene in (1, 2, 3):
                self.campaign.send(f'scene "Scene {session}.{scene}"')
                self.play_scene([*self.new_foes(f"Thug{session}{scene}x"), *([RIVAL] if scene == 3 else [])])
            self.campaign.send("scene end")
            self.end_session()

    def attempt(self, line):
        with suppress(fatelog.Refused):
            return self.campaign.send(line)

    def sometimes(self, chance, line):
        return self.random.random() < chance and self.attempt(line)

    def settle(self, before_resolving=lambda: None):
        while debt := next((each for each in self.campaign.owed() if each.blocking), None):
            if debt.commands[0]["type"] == "Resolve":
                before_resolving()
                debt = next(each for each in self.campaign.owed() if each.blocking)
            self.campaign.send(debt.lines[0].replace("Consequence", f"Hurt {self.campaign.head}"))

    def new_foes(self, name):
        count = self.random.choice([1, 2])
        hidden = " hidden" if self.random.random() < 0.25 else ""
        self.campaign.send(f"npc {name} {self.ratings(0)} count {count}{hidden}")
        return [f"{name}{number}" for number in range(1, count + 1)]

    def standing(self, names):
        return [
            name
            for name in names
            if self.campaign.show("character", name).get("status", "active") == "active"
        ]


class FateGroup(Group):
    def make_characters(self):
        traits = list(self.settings.trait_names())
        self.fighting = [each for each in traits if each in ("fight", "fighting", "shoot", "guns")] or traits[
            :2
        ]
        self.dodging = next((each for each in traits if each == "athletics"), traits[2])
        self.traits = [*self.fighting, self.dodging]
        for name in PCS:
            ratings = zip(self.random.sample(self.traits, 3), (3, 2, 2), strict=True)
            self.campaign.send(f"pc {name} {' '.join(f'{t} {r}' for t, r in ratings)}")
            self.campaign.run(f'{name}: aspect "{name} the Bold"\n{name}: aspect "{name} in Debt"')
        self.campaign.run(f'npc {RIVAL} {self.ratings(1)}\n{RIVAL}: aspect "{RIVAL} the Bold"')

    def ratings(self, bonus):
        return " ".join(f"{trait} {self.random.randint(0, 2) + bonus}" for trait in self.traits)

    def invoke(self, *names):
        for name in names:
            self.sometimes(0.2, f'{name}: invoke "{name} the Bold"')

    def play_scene(self, foes):
        for name in self.random.sample(PCS, 2):
            verb = "engage" if self.campaign.rules == "fatekit" else "overcome"
            self.attempt(
                f"{name}: {verb} with {self.random.choice(self.traits)} vs {self.random.randint(1, 4)}"
            )
            self.settle(lambda name=name: self.invoke(name))
            self.sometimes(0.3, f'compel {name} "{name} in Debt"')
            self.settle()
        if RIVAL in foes or self.random.random() < 0.6:
            self.fight(foes)
        for name in PCS:
            for slot, held in self.campaign.show(name)["consequences"].items():
                held and self.sometimes(0.5, f'recover {name} {slot} anyway "time has passed"')

    def fight(self, foes):
        self.campaign.send(f"conflict {' '.join(PCS)} vs {' '.join(foes)}")
        self.settle()
        while (conflict := self.campaign.show("conflict"))["active"] and conflict["round"] <= 3:
            actor = conflict["turn"]
            target = self.random.choice(self.standing(foes if actor in PCS else PCS))
            if self.attempt(f"{actor}: attack {target} with {self.random.choice(self.fighting)}"):
                self.settle(lambda actor=actor, target=target: self.invoke(actor, target))
            for debt in self.campaign.owed():
                if debt.commands[0]["type"] == "Pass":
                    self.campaign.send(self.random.choice(debt.lines))
        self.attempt("conflict end")

    def end_session(self):
        self.campaign.send("session end")
        self.attempt(
            f"{self.random.choice(PCS)}: advance swap {' '.join(self.random.sample(self.traits, 2))}"
        )

    def insertions(self):
        name = self.random.choice(PCS)
        return [f'compel {name} "{name} in Debt"', f'{name}: invoke "{name} the Bold"']


class EdgeGroup(Group):
    traits = ("melee", "stealth", "insight")

    def make_characters(self):
        for name in PCS:
            self.campaign.send(f"pc {name} body 3 wits 2 spirit 2 presence 1 melee 2 stealth 1 insight 1")
        self.campaign.send(f"npc {RIVAL} {self.ratings(1)}")

    def ratings(self, bonus):
        return " ".join(f"{trait} {self.random.randint(1, 2) + bonus}" for trait in ("body", *self.traits))

    def reroll(self, name):
        self.sometimes(0.5, f"{name}: reroll {min(self.campaign.show('roll')['dice'])}")

    def play_scene(self, foes):
        for name in self.random.choices(PCS, k=6):
            against = self.random.choice(
                [f"against {self.random.choice(foes)}", f"vs {self.random.randint(2, 4)}"]
            )
            if self.attempt(f"{name}: check with body+{self.random.choice(self.traits)} {against}"):
                self.settle(lambda name=name: self.reroll(name))
            self.sometimes(0.3, 'spend beats 1 for "trouble"')
            self.sometimes(0.15, f"hit {name} 1")
        for name in PCS:
            self.sometimes(0.6, f"heal {name}")

    def end_session(self):
        self.campaign.run("rest night\naward all 2 for attendance\naward all 3 for objective\nsession end")
        self.campaign.send("downtime 2 weeks")
        for name in PCS:
            self.sometimes(0.5, f"{name}: convert 2")
            self.attempt(f"{name}: train {self.random.choice(self.traits)}")
        self.campaign.send("downtime end")

    def insertions(self):
        name = self.random.choice(PCS)
        return [f"hit {name} 1", f"{name}: reroll {self.random.randint(1, 5)}", f"give {name} 1"]


class PoolGroup(Group):
    traits = ("axes", "spears", "strength")

    def make_characters(self):
        for name in PCS:
            self.campaign.send(f"pc {name} {self.ratings(2)} attacks axes+strength damage 2d6")
        self.campaign.send(f"npc {RIVAL} {self.ratings(2)}")

    def ratings(self, bonus):
        traits = (*self.traits, "agility", "endurance", "vitality", "reaction")
        return " ".join(f"{trait} {self.random.randint(3, 14) * (1 + bonus)}" for trait in traits)

    def play_scene(self, foes):
        for name in self.random.sample(PCS, 2):
            self.attempt(f"{name}: check with {self.random.choice(self.traits)} vs 20")
        if (RIVAL in foes or self.random.random() < 0.6) and self.standing(PCS) and self.standing(foes):
            self.campaign.send(f"conflict {' '.join(self.standing(PCS))} vs {' '.join(self.standing(foes))}")
            for _ in range(3):
                if self.standing(PCS) and self.standing(foes):
                    self.round(foes)
            self.campaign.send("conflict end")
        self.attempt("time 8 hours")

    def round(self, foes):
        self.attempt("round end")
        self.campaign.send("roll all")
        for name in self.standing([*PCS, *foes]):
            target = self.random.choice(self.standing(foes if name in PCS else PCS))
            self.attempt(
                f"{name}: intend attack {target} with {self.random.choice(self.traits[:2])}+strength"
            )
        for _ in range(50):
            debts = [each for each in self.campaign.owed() if not each.commands[0]["type"].startswith("End")]
            if not debts:
                return
            debt = next((each for each in debts if each.character), debts[0])
            self.campaign.send(debt.lines[-1])

    def end_session(self):
        self.campaign.send("session end")
        for name in (*PCS, RIVAL):
            self.attempt(f"heal {name} 500 hp")

    def insertions(self):
        name = self.random.choice(PCS)
        return [f"{name}: spend 5 sp", f"hit {name} 10"]


def group_for(rules, seed):
    return {"edge": EdgeGroup, "pool": PoolGroup}.get(registry.mechanics_of[rules], FateGroup)(rules, seed)
