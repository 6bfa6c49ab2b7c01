"""The situation map in the window."""

from PySide6.QtWidgets import QApplication

from efsdesk.engine.show.situation_map import LAYERS
from efsdesk.gui.play.board import situation
from efsdesk.paint.situation.ground import Tint
from efsdesk.paint.theme import load_theme
from tests.gui.driver import Table, settle, words_in
from tests.gui.frames import assert_like_a_whole_frame
from tests.paint.helpers import differing


def switch(table, layer):
    next(command for command in table.page.commands() if command.text == LAYERS[layer]).run()
    settle()


def opened(qtbot, name):
    table = Table.open(qtbot, name)
    qtbot.waitUntil(lambda: bool(table.page.canvas.situation.grounds))
    return table


def test_the_situation_follows_a_move_and_an_undo_but_holds_up_neither(qtbot):
    table = opened(qtbot, "dnieper-crossing")
    canvas, session = table.page.canvas, table.page.session
    before = canvas.situation
    targets = session.pick_up(session.prompt.waiting[:1])
    space, target = next((space, target) for space, target in targets.lit.items() if space not in before.occupied)
    assert session.act(target.action)
    assert canvas.situation is before
    qtbot.waitUntil(lambda: space in canvas.situation.occupied)
    assert_like_a_whole_frame(canvas)
    session.undo()
    qtbot.waitUntil(lambda: canvas.situation == before)


def test_each_switch_changes_the_whole_map_and_changes_it_back(qtbot):
    table = opened(qtbot, "smolensk")
    canvas = table.page.canvas
    canvas.fit()
    before = canvas.snapshot()
    for layer in ("front", "objectives", "strengths"):
        switch(table, layer)
        assert table.page.settings.hidden_layers == (layer,)
        assert differing(before, canvas.snapshot(), 40).sum() > 2000
        switch(table, layer)
        assert differing(before, canvas.snapshot(), 40).sum() < 200


def test_shared_tiles_of_tint_look_like_those_drawn_one_by_one_and_follow_the_theme(qtbot, monkeypatch):
    canvas = opened(qtbot, "smolensk").page.canvas
    canvas.set_zoom(0.5)
    canvas.snapshot()
    canvas.set_theme(load_theme("grey"))
    shared = canvas.snapshot()
    assert canvas._ground._washed
    monkeypatch.setattr(Tint, "within", lambda tint, rect: tint)
    canvas._ground.forget()
    assert not differing(shared, canvas.snapshot(), 4).any()


def test_a_large_game_waits_until_the_window_is_idle_and_goes_by_steps(qtbot, monkeypatch):
    monkeypatch.setattr(situation, "_MANY_HEXES", 0)
    monkeypatch.setattr(situation.IdleTimer, "tick", lambda timer: None)
    page = Table.open(qtbot, "europa-riga").page
    assert not page.canvas.situation.grounds
    page.situation.findChild(situation.IdleTimer).went_idle.emit()
    assert not page.canvas.situation.grounds
    whole = page.session.rules.situation_map(page.session.seen, LAYERS)
    qtbot.waitUntil(lambda: page.canvas.situation == whole)


def test_the_key_names_the_front_and_the_objectives(qtbot):
    table = opened(qtbot, "dnieper-crossing")
    table.press("Key")
    key = QApplication.activePopupWidget()
    assert all(words in words_in(key) for words in ("Front", "objective", "defense strength"))
    key.close()
