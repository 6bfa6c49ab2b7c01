"""The editor's Balance tab."""

import multiprocessing

import pytest

from efsdesk.editing.threshold import threshold_of, with_threshold
from efsdesk.engine.game import Game
from efsdesk.formats import bundled_scenarios
from efsdesk.gui.edit.entry import Editor
from tests.gui.edit.helpers import click


@pytest.fixture
def open_lab(hands):
    def opened(name, games):
        Editor(hands.window).edit(bundled_scenarios()[name])
        click(hands.page.tabs["Balance"])
        lab = hands.page.lab
        for choice in lab.players.values():
            choice.choose("passive")
        lab.games.setValue(games)
        return hands, lab

    return opened


@pytest.mark.parametrize("name", ["special-units", "europa-cherbourg", "north-sea"])
def test_it_plays_the_design_as_it_stands_and_sets_the_even_threshold_undoably(qtbot, open_lab, name):
    hands, lab = open_lab(name, 1)
    hands.page.session.apply("Edit", with_threshold(hands.design, -50))
    click(lab.play_button)
    qtbot.waitUntil(lambda: not lab.run.busy, timeout=60_000)
    assert (lab.balance.games, lab.balance.wins["axis"]) == (1, 1)
    assert lab.map.fronts
    assert lab.findings.objectives.topLevelItemCount() == len(lab.balance.objectives) > 0
    assert not lab.grab().isNull()
    click(lab.findings.set_button)
    assert threshold_of(hands.design) == lab.balance.even_threshold != -50
    hands.page.session.undo()
    assert threshold_of(hands.design) == -50


def test_stop_and_closing_leave_no_worker(qtbot, open_lab):
    hands, lab = open_lab("special-units", 5000)
    click(lab.play_button)
    assert not lab.play_button.isEnabled()
    click(lab.stop_button)
    qtbot.waitUntil(lambda: not lab.run.busy, timeout=60_000)
    assert lab.balance.games < 5000
    assert not multiprocessing.active_children()
    click(lab.play_button)
    hands.window.close()
    assert not lab.run.busy
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(("name", "other"), [("europa-cherbourg", "allied"), ("north-sea", "allies")])
def test_the_axis_wins_with_a_lead_that_reaches_the_threshold(open_lab, name, other):
    hands, _ = open_lab(name, 1)
    game = Game.start(hands.design.scenario(), 0)
    axis, enemy = game.rules.score(game.view(None)).values()
    designs = [with_threshold(hands.design, axis - enemy + more) for more in (0, 1)]
    assert [Game.start(design.scenario(), 0).outcome().winner for design in designs] == ["axis", other]


def test_going_to_and_from_it_does_not_widen_a_small_window(open_lab):
    hands, _ = open_lab("special-units", 1)
    hands.window.resize(960, 600)
    for tab in ("Map", "Balance", "Units", "Balance", "Scenario", "Balance"):
        click(hands.page.tabs[tab])
        assert hands.window.width() == 960, tab
