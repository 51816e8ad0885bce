"""The price of a request to the GM, and what it would heal or hurt."""

from fatelog.domain.rulesets.edge.state import Edge

from .editor.purchases import price


def request_terms(before: Edge, after: Edge) -> str:
    sentences = []
    for new in after.pcs:
        if (old := before.characters.get(new.id)) is None:
            sentences.append(f"The build costs {new.spent} of {new.name}'s {new.earned} XP.")
        elif (xp := new.spent - old.spent) > 0:
            days = max(0, before.days_left(old) - after.days_left(new))
            rest = (
                f"leaves {new.available} XP"
                if new.available >= 0
                else f"is {-new.available} XP more than they have"
            )
            sentences.append(f"It costs {new.name} {price(xp, days)}, which {rest}.")
        elif xp < 0:
            sentences.append(f"It gives {new.name} back {-xp} XP.")
        if old:
            marks = (("Harm", old.harm, new.harm), ("Fatigue", old.fatigue, new.fatigue))
            sentences += (
                f"{new.name}'s {mark} would go from {was} to {now}." for mark, was, now in marks if was != now
            )
    return " ".join(sentences)
