"""Small EFS positions for tests, set up and played in printed hex labels."""

from pathlib import Path

import pytest

from efsdesk.engine import overrides
from efsdesk.engine.actions import Refusal, RefusedError
from efsdesk.engine.answers import EndPhase
from efsdesk.engine.game import Game
from efsdesk.formats.scenarios import from_document

# One at each end of a `Table` of the usual size.
SOURCES = {"axis": ["0101"], "soviet": ["1201"]}


def unit(id, side, type, values, hex=None, **more):
    """Keyword names are file keys with underscores for hyphens."""
    keys = {"id": id, "side": side, "type": type, "values": values, "hex": hex} | more
    return {key: value for key, value in keys.items() if value is not None}


def german(id, hex, values="8-9-5", type="infantry", size="division", **more):
    return unit(id, "axis", type, values, hex, size=size, **more)


def soviet(id, hex, values="3-4-4", type="infantry", size="division", **more):
    return unit(id, "soviet", type, values, hex, size=size, **more)


def row(first, last, number=1):
    """The labels of a row of hexes, from one column to another. They are adjacent in order."""
    return [f"{column:02}{number:02}" for column in range(first, last + 1)]


class Table:
    """A game on a blank map. `terrain`, `hexsides` and `routes` go in [map], `start` in [start], the rest on top.

    The Soviets roll for no replacements unless `options` is given.
    """

    def __init__(self, *units, size=(12, 1), phase="axis-movement", weather="dry", start=None, seed=0, **keys):
        layers = {key: keys.pop(key) for key in ("terrain", "hexsides", "routes", "sheets", "names") if key in keys}
        opening = {key: value for key, value in {"phase": phase, "weather": weather}.items() if value}
        document = {
            "map": {"columns": size[0], "rows": size[1], **layers},
            "start": opening | (start or {}),
            "options": {"replacements-table": False},
            "units": list(units),
        }
        if "weather_rows" in keys:
            document["weather"] = keys.pop("weather_rows")
        found = from_document(document | keys, Path("test.toml"))
        assert not found.problems, [str(problem) for problem in found.problems]
        self.scenario = found.scenario
        self.game = Game.start(self.scenario, seed)
        self.rules = self.game.rules

    @property
    def now(self):
        return self.game.seen

    @property
    def phase(self):
        return self.game.state.phase

    @property
    def prompt(self):
        return self.game.prompt()

    def hex(self, label):
        space = self.scenario.board.geometry.find(label)
        assert space is not None, label
        return space

    def label(self, space):
        return self.scenario.board.label(space)

    def piece(self, id):
        return self.game.state.pieces[id]

    def where(self, id):
        """Its hex's label, or its box."""
        piece = self.piece(id)
        return piece.box if piece.space is None else self.label(piece.space)

    def supplied(self, id):
        return self.rules.supplied(self.now)[id]

    def labels(self, targets):
        return {self.label(space) for space in targets.lit}

    def reach(self, ids, mode=""):
        """The `Targets` or `Refusal` of picking up pieces, named as in "a,b"."""
        return self.game.pick_up(ids.split(","), mode)

    def cost(self, ids, label, mode=""):
        """The cost shown in a hex, or None if it is not lit."""
        reach = self.reach(ids, mode)
        target = None if isinstance(reach, Refusal) else reach.lit.get(self.hex(label))
        return None if target is None else target.cost or 0

    def why_not(self, ids, label, mode=""):
        """The clauses that refuse a hex."""
        reach = self.reach(ids, mode)
        if isinstance(reach, Refusal):
            return reach.rules
        assert self.hex(label) not in reach.lit, f"{label} is lit"
        return reach.refusal(self.hex(label)).rules

    def move(self, ids, label, mode="", facing=None, rolls=()):
        reach = self.reach(ids, mode)
        assert not isinstance(reach, Refusal), str(reach)
        return self.click(label, reach, facing, rolls)

    def click(self, label, targets=None, facing=None, rolls=()):
        """Choose a lit hex, by default of the prompt."""
        targets = targets or self.prompt.targets
        assert self.hex(label) in targets.lit, str(targets.refusal(self.hex(label)))
        target = targets.lit[self.hex(label)]
        return self.act(target.facings[self.hex(facing)] if facing else target.action, rolls)

    def offer(self, text, ids=None):
        """The first offer for this piece id or with this text in its label: of the prompt, or of some pieces."""
        offers = self.game.offers(ids.split(",")) if ids else self.prompt.offers
        found = [offer for offer in offers if offer.piece == text] or [o for o in offers if text in o.label]
        assert found, [offer.label for offer in offers]
        return found[0]

    def take(self, text, ids=None, rolls=()):
        offer = self.offer(text, ids)
        assert offer.refusal is None, str(offer.refusal)
        return self.act(offer.action, rolls)

    def act(self, action, rolls=()):
        return self.game.act(action, rolls)

    def refused(self, action, rolls=()):
        """The clauses that refuse an action, which must leave the game as it was."""
        before = self.game.state
        with pytest.raises(RefusedError) as caught:
            self.game.act(action, rolls)
        assert self.game.state is before
        return caught.value.refusal.rules

    def end_phase(self, *rolls):
        return self.act(EndPhase(), rolls)

    def until(self, phase, *rolls):
        """Take the main offer of each prompt until this phase waits. `rolls` are the next dice."""
        if rolls:
            self.game.act(overrides.OwnRolls(rolls))
        for _ in range(60):
            self.game.act(next(offer for offer in self.prompt.offers if offer.role == "main").action)
            if self.phase == phase or self.game.over:
                break
        assert self.phase == phase

    def odds(self, ids, label, *options):
        return self.rules.odds(self.now, ids.split(","), self.hex(label), options)

    def cited(self):
        """Every clause in the log so far."""
        return {rule for line in self.game.log() for rule in line.rules}


def river_between(column, rows):
    """The hexsides between a column and the next, from the top of the map to the bottom."""
    lower = column % 2 == 0
    pairs = ((r, beside) for r in range(1, rows + 1) for beside in ((r, r + 1) if lower else (r - 1, r)))
    return [f"{column:02}{r:02}/{column + 1:02}{beside:02}" for r, beside in pairs if 1 <= beside <= rows]


def goal(label, points=3):
    return {"threshold": points, "places": [{"hex": label, "points": points}]}
