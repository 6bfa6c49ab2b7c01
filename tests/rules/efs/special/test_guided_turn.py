"""The special-units scenario can be completed whatever the dice show and however losses and retreats are taken."""

import random

import pytest

from efsdesk.formats import open_file
from tests.rules.efs.table import Table


class Guided(Table):
    def __init__(self, seed):
        self.game = open_file("special-units").game(seed)
        self.scenario, self.rules, self.whim = self.game.scenario, self.game.rules, random.Random(seed)

    def fight(self):
        self.take("Roll the die")
        while self.prompt.title in ("Losses", "Retreat", "Advance"):
            self.act(self.whim.choice(list(self.prompt.actions())))


@pytest.mark.parametrize("seed", range(6))
def test_every_hint_is_ticked_off(seed):
    table = Guided(seed)
    table.move("cup-1", "1310")
    table.take("Break up 2nd Militia")
    table.until("axis-movement")
    table.take("Mark to deploy", "howitzers")
    for id, label in {"builders": "0507", "panzers": "1106", "bridge": "0808", "infantry": "0908"}.items():
        table.move(id, label)
    table.end_phase()
    table.click("0803")
    table.click("0310")
    table.end_phase()
    table.take("nkvd-1")
    table.fight()
    table.fight()
    table.until("axis-engineering")
    table.take("Build", "builders")
    table.take("Deploy 815th")
    table.end_phase()
    for id, label in {"train": "0501", "guards": "1008", "flotilla": "0808"}.items():
        table.move(id, label)
    table.end_phase()
    table.click("0908")
    table.until("soviet-combat")
    table.fight()
    table.move("militia", "1506")
    table.end_phase()
    table.take("Build", "sappers")
    assert {hint.done for hint in table.scenario.setup.hints if hint.done} <= table.cited()
