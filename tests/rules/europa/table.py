"""Small Europa positions for tests, set up and played in printed hex labels."""

from pathlib import Path

from efsdesk.engine.actions import Refusal
from efsdesk.engine.game import Game
from efsdesk.formats.scenarios import from_document
from efsdesk.rules.europa.turn.options import PRESETS
from tests.rules.efs import table as efs
from tests.rules.efs.table import row, unit

__all__ = ["Table", "allied", "axis", "row"]


def axis(id, hex, values="7-6", type="infantry", size="division", **more):
    return unit(id, "axis", type, values, hex, size=size, **more)


def allied(id, hex, values="4-6", type="infantry", size="division", **more):
    return unit(id, "allied", type, values, hex, size=size, **more)


class Table(efs.Table):
    """A game on a blank map. `terrain`, `hexsides` and `routes` go in [map], `start` in [start], the rest on top.

    `weather` holds for the whole game unless it is a list of rows. `owner` has every hex that is not listed, and
    unless `supply` is given each unit's own hex is a source. `preset` stands for a list of `options`.
    """

    def __init__(self, *units, size=(12, 1), phase="axis-movement", weather="clear", owner=None, start=None, **keys):
        layers = {key: keys.pop(key) for key in ("terrain", "hexsides", "routes") if key in keys}
        opening = {key: value for key, value in {"phase": phase, "default-owner": owner}.items() if value}
        placed = [unit for unit in units if "hex" in unit]
        document = {
            "rules": "europa",
            "map": {"columns": size[0], "rows": size[1], **layers},
            "start": opening | (start or {}),
            "weather": weather if isinstance(weather, list) else [{"fixed": weather}],
            "supply": {side: [u["hex"] for u in placed if u["side"] == side] for side in ("axis", "allied")},
            "options": dict.fromkeys(keys.pop("options", ()) or PRESETS.get(keys.pop("preset", ""), ((), ()))[1], True),
            "turns": 12,
            "units": list(units),
        }
        found = from_document(document | keys, Path("test.toml"))
        assert not found.problems, [str(problem) for problem in found.problems]
        self.scenario = found.scenario
        self.game = Game.start(self.scenario, 0)
        self.rules = self.game.rules

    @property
    def turn(self):
        return self.game.state.turn

    def layer(self, name):
        return {self.label(space): value for space, value in self.now.layer(name).items()}

    def owner(self, label):
        return self.now.owner(self.hex(label))

    def left(self, id):
        return self.now.left(self.piece(id)) / 12

    def refusing(self, text, ids):
        """The clauses that grey an offer."""
        refusal = self.offer(text, ids).refusal
        assert isinstance(refusal, Refusal), f"{text} is open"
        return refusal.rules

    def attack(self, target, roll, *switches):
        """With every unit that can, after clicking these offers."""
        self.click(target)
        for text in switches:
            self.take(text)
        return self.take("Roll", rolls=[roll])

    def meanings(self, label):
        """What the markers in a hex, and the badges on its counters, say."""
        picture, space = self.rules.picture(self.now), self.hex(label)
        badges = (badge for counter in picture.stacks.get(space, ()) for badge in counter.face.badges)
        return " | ".join(mark.meaning for mark in (*(m for m in picture.markers if m.space == space), *badges))
