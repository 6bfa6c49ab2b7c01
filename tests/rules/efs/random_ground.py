"""Seeded random EFS positions with every kind of terrain, kept as plain sets so that a reference can read them."""

import random
from itertools import pairwise

from efsdesk.board.grid import HexGrid
from tests.rules.efs.table import Table, unit

SIDES = ("axis", "soviet")
_UNITS = (
    ("infantry", "3-4-4", []),
    ("infantry", "8-9-5", []),
    ("infantry", "1-1-2", []),
    ("mountain-infantry", "3-4-5", []),
    ("cavalry", "6-2-5", ["infiltration"]),
    ("armor", "20-7-7", ["infiltration"]),
    ("motorized-infantry", "3-3-7", []),
    ("artillery", "2-1-5", []),
)
_TANKS = (("armor", "12-1-12", []), ("armor", "6-2-7", ["no-zoc"]))


class Land:
    """Hexes are indexes and hexsides frozensets of two, but a fortified line is (protected hex, other)."""

    def __init__(self, seed, size=(16, 7), units=10, phase="axis-movement", tanks=False):
        self.dice = dice = random.Random(seed)
        self.grid = HexGrid(*size)
        self.hexes = range(self.grid.count)
        self.weather = ("dry", "lingering-mud", "mud", "frost", "snow", "dry")[seed % 6]
        kinds = ["hill", "marsh", "marsh", "swamp", "swamp", "mountain", "alpine", "sea"]
        self.terrain = {h: {dice.choice(kinds)} if dice.random() < 0.25 else set() for h in self.hexes}
        self.land = [h for h in self.hexes if "sea" not in self.terrain[h]]
        for kind in ["woods"] * (len(self.land) // 5):
            self.terrain[dice.choice(self.land)].add(kind)
        for h, kind in zip(dice.sample(self.land, 6), ["town", "city", "major-city"] * 2, strict=True):
            self.terrain[h].add(kind)
        self.water = {}
        for kind in ("river", "major-river", "major-river", "canal", "lake", "sea"):
            self.water |= dict.fromkeys(self._bank(size[1] * 2 if "river" in kind else 3), kind)
        self.lines = {(a, dice.choice(self.grid.neighbours(a))) for a in dice.sample(self.land, 12)}
        self.lines = {(a, b) for a, b in self.lines if (b, a) not in self.lines}
        self.breached = {a for a, _ in sorted(self.lines)[::4]}
        self.sources = {side: self._sources(column) for side, column in zip(SIDES, (0, size[0] - 1), strict=True)}
        self.chains = {kind: [self._chain(side) for side in SIDES] for kind in ("rail", "main-road", "minor-road")}
        self.chains["motorway"] = [self._chain(dice.choice(SIDES))]
        front = dice.randrange(size[0])
        self.converted = {h for chain in self.chains["rail"] for h in chain if h % size[0] < front}
        self.owner = {h: dice.choice(SIDES) for h in dice.sample(self.land, len(self.land) // 8)}
        self.owner |= {h: "soviet" for h in self.land if "major-city" in self.terrain[h]}
        self.owner |= {h: side for side in SIDES for h in self.sources[side]}
        spots = dice.sample(self.land, units + 4)
        types = _TANKS if tanks else _UNITS
        self.units = [(SIDES[n % 2], *dice.choice(types), h) for n, h in enumerate(spots[:units])]
        self.owner |= {h: side for side, *_, h in self.units}
        self.strongpoints = {h: dice.choice(SIDES) for h in spots[units:]}
        rivers = [sorted(pair) for pair, kind in self.water.items() if "river" in kind and pair <= {*self.land}]
        free = [pair for pair in rivers if pair[0] not in spots]
        self.pontoons = [
            (side, *pair) for side, pair in zip(SIDES * 2, dice.sample(free, min(4, len(free))), strict=False)
        ]
        self.table = self._table(size, phase)

    def routes(self, a, b):
        return self._routes.get(frozenset((a, b)), set())

    def _sources(self, column):
        return self.dice.sample([h for h in self.land if h % self.grid.columns == column], 2)

    def _bank(self, length):
        """Hexsides down the east side of some hexes of one column."""
        column = self.dice.randrange(self.grid.columns - 1)
        hexes = [h for h in self.hexes if h % self.grid.columns == column]
        pairs = [frozenset((a, b)) for a in hexes for b in self.grid.neighbours(a) if b % self.grid.columns > column]
        first = self.dice.randrange(4)
        return pairs[first : first + length]

    def _chain(self, side):
        """A route that wanders away from a side's map edge, often from one of its sources."""
        chain, ahead = [self.dice.choice([*self.sources[side], self.dice.choice(self.land)])], side == "axis"
        for _ in range(self.dice.randrange(3, 2 * self.grid.columns)):
            here = chain[-1] % self.grid.columns
            near = [n for n in self.grid.neighbours(chain[-1]) if n not in chain and "sea" not in self.terrain[n]]
            near = [n for n in near if n % self.grid.columns == here or (n % self.grid.columns > here) == ahead]
            chain += self.dice.sample(near, min(1, len(near)))
        return chain

    def _table(self, size, phase):
        def labels(hexes):
            return [self.grid.label(h) for h in hexes]

        def grouped(pairs):
            found = {}
            for kind, value in pairs:
                found.setdefault(kind, []).append(value)
            return found

        self._routes = {}
        for kind, chains in self.chains.items():
            for pair in (pair for chain in chains for pair in pairwise(chain)):
                self._routes.setdefault(frozenset(pair), set()).add(kind)
        label = self.grid.label
        units = [
            unit(f"u{n}", side, type, values, label(h), size="regiment", traits=traits)
            for n, (side, type, values, traits, h) in enumerate(self.units)
        ]
        units += [
            unit(f"b{n}", side, "bridge", None, label(a), facing=label(b))
            for n, (side, a, b) in enumerate(self.pontoons)
        ]
        hexsides = [(kind, sorted(pair)) for pair, kind in self.water.items()]
        hexsides += [("fortified-line", pair) for pair in sorted(self.lines)]
        return Table(
            *units,
            size=size,
            phase=phase,
            weather=self.weather,
            terrain=grouped((kind, label(h)) for h in self.hexes for kind in sorted(self.terrain[h])),
            hexsides=grouped((kind, "/".join(labels(pair))) for kind, pair in hexsides),
            routes={kind: [labels(c) for c in chains if c[1:]] for kind, chains in self.chains.items()},
            supply={side: labels(hexes) for side, hexes in self.sources.items()},
            start={
                "converted-rail": labels(sorted(self.converted)),
                "breached": labels(sorted(self.breached)),
                "owner": grouped((side, label(h)) for h, side in self.owner.items()),
                "strongpoints": grouped((side, label(h)) for h, side in self.strongpoints.items()),
            },
        )
