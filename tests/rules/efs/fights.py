"""Setting up and fighting small combats."""

from efsdesk.engine import overrides
from tests.rules.efs.table import Table, german, row, soviet, unit


def battle(*units, attacker="axis", **keys):
    """A position at the attacker's declarations."""
    return Table(*units, phase=f"{attacker}-attack-declaration", **keys)


def duel(attack=8, defense=4, *more, **keys):
    """Two divisions of four steps, `inf` in 0401 and `rifle` in 0501, with the attacker in supply."""
    inf, rifle = german("inf", "0401", f"{attack}-9-5", steps=4), soviet("rifle", "0501", f"3-{defense}-4", steps=4)
    return battle(inf, rifle, truck("0401"), *more, **keys)


def truck(hex, side="axis", id="truck", **more):
    return unit(id, side, "msu", None, hex, **more)


def gun(id, hex, support=2, side="axis", **more):
    return unit(id, side, "artillery", f"{support}-1-5", hex, **more)


def tank(id, hex, values="4-4-7", side="axis", **more):
    return unit(id, side, "armor", values, hex, size="regiment", **more)


def hq(hex, command=1, id="hq", **more):
    return soviet(id, hex, None, "hq", "army", command=command, **more)


def plane(id, model, side="axis", **more):
    fighter = model in ("Bf 109", "Bf 110", "I-16", "MiG-3", "Yak-1")
    return unit(id, side, "fighter" if fighter else "bomber", None, model=model, **more)


def sea_except(size, *land):
    """Terrain that leaves only these hexes to stand on."""
    return {"sea": [label for n in range(1, size[1] + 1) for label in row(1, size[0], n) if label not in land]}


def always(table, side, topic, answer="ask"):
    table.act(overrides.Choose(f"standing.{side}.{topic}", answer))


def to_the_roll(table, *labels):
    """Declare attacks, and take each main offer until the die is wanted."""
    for label in labels:
        table.click(label)
    while not table.prompt.title.startswith("Combat at"):
        main(table)
    return table


def fight(table, label, *rolls):
    to_the_roll(table, label).take("Roll", rolls=rolls)
    return table


def main(table, *rolls):
    return table.act(next(offer for offer in table.prompt.offers if offer.role == "main").action, rolls)


def choices(table):
    """The pieces that the prompt lets the player click."""
    return {offer.piece for offer in table.prompt.offers if offer.piece and not offer.refusal}


def lit(table):
    return table.labels(table.prompt.targets)


def lost(table, *ids):
    """Steps lost between them, counting all those of a unit that is off the map."""
    pieces = [table.piece(id) for id in ids]
    return sum(table.now.profile(p).steps if p.space is None else p.losses for p in pieces)


def said(table):
    return "\n".join(line.text for line in table.game.log())


def non_op(hex, id="non-op", recovery=3, traits=(), **more):
    return soviet(id, hex, "0-1-3", "hq", "army", recovery=recovery, traits=["non-op", *traits], **more)
