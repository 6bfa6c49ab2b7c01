"""Small positions of the area game, on a map made for tests.

    t = Board("uk 2 infantry Home, uk landing-craft Home, ger 3 mine Coast>Strait")
    t.move("2 infantry", "Home", "Strait", "Coast")
    t.end()
    t.fight("Coast", dice="1 6 6")

Home, Hills and Isle are British; Coast, Plain, East and Reich German; March, Steppe and Rus Soviet; Swiss is neutral.
"""

import os
from functools import cache
from pathlib import Path

import pytest

from efsdesk.engine.actions import Refusal, RefusedError
from efsdesk.engine.answers import EndPhase
from efsdesk.engine.game import Game
from efsdesk.formats.importers.triplea import import_triplea
from efsdesk.formats.scenarios import as_document, from_document
from efsdesk.rules.area.battle.rounds import Fight
from efsdesk.rules.area.economy import Buy, Place
from efsdesk.rules.area.mines import Lay
from efsdesk.rules.area.movement.march import Move

LAND = {
    "Home": (8, "Hills Strait Ocean"),
    "Hills": (2, "Strait"),
    "Isle": (1, "Strait"),
    "Coast": (2, "Strait Ocean Plain Reich"),
    "Plain": (3, "Strait Reich March"),
    "Reich": (10, "Gulf East Swiss"),
    "East": (1, "March Steppe Gulf"),
    "March": (2, "Steppe Rus Swiss"),
    "Steppe": (2, "Rus"),
    "Rus": (8, ""),
    "Swiss": (0, ""),
    "Nippon": (5, "Far"),
    "Yank": (9, "Far"),
}
SEA = {"Strait": "Ocean Gulf", "Ocean": "Far", "Gulf": "Far", "Far": ""}
POWERS = {
    "su": ("allies", "Rus March Steppe"),
    "ger": ("axis", "Reich Coast Plain East"),
    "uk": ("allies", "Home Hills Isle"),
    "jap": ("axis", "Nippon"),
    "us": ("allies", "Yank"),
}


def document(units="", power="uk", phase="combat-movement", powers=None, **more):
    def area(n, name, value, borders):
        x, y = n % 5 * 200, n // 5 * 200
        outline = [f"{x},{y} {x + 200},{y} {x + 200},{y + 200} {x},{y + 200}"]
        return {"name": name, "sea": name in SEA, "value": value, "borders": borders.split(), "outline": outline}

    def unit(n, text):
        owner, *count, type, place = text.split()
        place, _, facing = place.partition(">")
        record = {"id": f"u{n}", "side": POWERS[owner][0], "power": owner, "type": type.rstrip("*"), "area": place}
        return record | {"count": int(*count or [1]), "built": "*" in type} | ({"facing": facing} if facing else {})

    every = LAND | {name: (0, borders) for name, borders in SEA.items()}
    return {
        "rules": "area",
        "map": {"width": 1000, "height": 800, "areas": [area(n, k, *v) for n, (k, v) in enumerate(every.items())]},
        "start": {"power": power, "phase": phase},
        "powers": [
            {"id": id, "side": side, "capital": lands.split()[0], "territories": lands.split()}
            | (powers or {}).get(id, {})
            for id, (side, lands) in POWERS.items()
        ],
        "units": [unit(n, text) for n, text in enumerate(filter(str.strip, units.split(",")), 1)],
    } | more


def scenario_of(table):
    return from_document(table, Path("test.toml")).playable()


@cache
def _classic():
    return import_triplea(Path(os.environ["EFSDESK_SAMPLES"]) / "triplea-classic")


def classic():
    if not (Path(os.environ.get("EFSDESK_SAMPLES", "none")) / "triplea-classic").is_dir():
        pytest.skip("EFSDESK_SAMPLES does not hold the classic map")
    return _classic()


def on_classic(power, units, phase="combat-movement"):
    """Only these units, each (power, count, type, area) and perhaps the area faced, on the classic map."""
    table = as_document(classic().scenario)
    sides = {each["id"]: each["side"] for each in table["powers"]}
    table["start"] = {"power": power, "phase": phase}
    table["units"] = [
        {"id": f"u{n}", "side": sides[unit[0]]}
        | dict(zip(("power", "count", "type", "area", "facing"), unit, strict=False))
        for n, unit in enumerate(units, 1)
    ]
    return Board(scenario=scenario_of(table))


class Board:
    def __init__(self, units="", power="uk", phase="combat-movement", seed=1, scenario=None, **more):
        self.game = Game.start(scenario or scenario_of(document(units, power, phase, **more)), seed)
        self.map = self.game.scenario.board.geometry

    @property
    def now(self):
        return self.game.seen

    @property
    def stage(self):
        return self.game.state.phase

    @property
    def labels(self):
        return [offer.label for offer in self.game.prompt().offers if not offer.refusal]

    @property
    def log(self):
        return "\n".join(line.text for line in self.game.log())

    def space(self, name):
        return self.map.find(name)

    def at(self, name, power=None):
        pieces = self.now.at(self.space(name))
        return self.now.listed(piece for piece in pieces if power in (None, self.now.nation(piece).id))

    def owner(self, name):
        return getattr(self.now.owner(self.space(name)), "id", None)

    def cash(self, power):
        return self.now.cash(self.now.facts.powers[power])

    def mines(self):
        return sum(field.count for field in self.game.rules.picture(self.now).minefields)

    def pick(self, what, name=None):
        """Such as "2 infantry + armor", in an area or among those bought. The power's own and unmoved come first."""
        now, found = self.now, []
        pool = now.at(self.space(name)) if name else now.boxed("bought")
        pool = sorted(pool, key=lambda piece: (not now.is_own(piece), len(piece.trail)))
        for part in what.split("+"):
            *count, type = part.split()
            alike = [piece.id for piece in pool if now.type(piece).id == type][: int(*count or [1])]
            assert len(alike) == int(*count or [1]), f"no {part} in {name}"
            found += alike
        return tuple(found)

    def act(self, action, dice=""):
        """Given `dice`, exactly those must be rolled."""
        before, rolls = self.game.state.rolls, tuple(map(int, dice.split()))
        self.game.act(action, rolls)
        assert self.game.state.rolls - before == len(rolls), self.log
        return self

    def refused(self, action):
        with pytest.raises(RefusedError) as caught:
            self.game.act(action)
        return caught.value.refusal.rules

    def moving(self, what, *path, choice=""):
        return Move(self.pick(what, path[0]), tuple(map(self.space, path)), raid=choice == "raid")

    def move(self, what, *path, dice="", choice=""):
        return self.act(self.moving(what, *path, choice=choice), dice)

    def no(self, what, *path, choice=""):
        """The clauses that refuse a move."""
        return self.refused(self.moving(what, *path, choice=choice))

    def reach(self, what, name=None, mode=""):
        return self.game.pick_up(self.pick(what, name), mode)

    def lit(self, what, name=None, mode=""):
        found = self.reach(what, name, mode)
        return set() if isinstance(found, Refusal) else set(map(self.map.label, found.lit))

    def end(self, dice=""):
        return self.act(EndPhase(), dice)

    def until(self, stage):
        """End phases, with no dice, until this one."""
        for _ in range(200):
            if self.stage == stage or self.game.over:
                break
            self.end()
        assert self.stage == stage or (stage is None and self.game.over)
        return self

    def fight(self, name, dice):
        if self.stage.endswith("combat-movement"):
            self.end()
        return self.act(Fight(self.space(name)), dice)

    def take(self, label, dice=""):
        offers = [offer for offer in self.game.prompt().offers if offer.label.startswith(label)]
        assert offers, self.labels
        return self.act(offers[0].action, dice)

    def buy(self, type, amount=1):
        return self.act(Buy(type, amount))

    def placing(self, what, name):
        return Place(self.pick(what), self.space(name))

    def laying(self, what, name, across):
        return Lay(self.pick(what, name), self.space(name), self.space(across))

    def odds(self, attackers, name):
        return self.game.rules.odds(self.now, attackers.split(), self.space(name), ())


def holding(**lands):
    return {power: {"occupies": names.split()} for power, names in lands.items()}
